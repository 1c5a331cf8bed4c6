"""One small interface to Chromium, Firefox and WebKit."""

import os
import shutil
import time
from functools import partial
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support import finger
from tests.support.command import REPOSITORY

PATIENCE_SECONDS = 120
SCRIPTED_STROKE = """const [x, y, across, down] = arguments;
    const target = document.elementFromPoint(x, y);
    ["down", ...Array(8).fill("move"), "up"].forEach((kind, index) => {
        const part = Math.min(index, 8) / 8;
        target.dispatchEvent(new PointerEvent(`pointer${kind}`, {
            bubbles: true, pointerType: "touch", isPrimary: true,
            clientX: x + across * part, clientY: y + down * part,
        }));
    })"""


class Tab:
    def __init__(self, name, goto, evaluate, screenshot, stroke):
        self.stroke = stroke  # (start, across, down), by a finger
        self.name, self.goto, self.evaluate, self._screenshot = name, goto, evaluate, screenshot

    def wait_for(self, expression, expected):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (found := self.evaluate(expression)) != expected and time.monotonic() < deadline:
            time.sleep(0.05)
        assert found == expected, expression

    def keep_screenshot(self, label):
        """For a person to look at, if ORRERY_SCREENSHOTS names a folder."""
        if folder := os.environ.get("ORRERY_SCREENSHOTS"):
            self._screenshot(str(Path(folder, f"{label}-{self.name}.png")))


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    # Automation lifts the limits on pages opened from disk, which readers have.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    driver = shutil.which("geckodriver") or str(REPOSITORY / ".venv/gecko/bin/geckodriver")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def start_webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    # With no GPU, the compositor now and then crashes in Mesa's software driver, and ends the page.
    environment = {**os.environ, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = WebKitService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def tab(request):
    if request.param == "chromium":
        page = request.getfixturevalue("page")
        yield Tab(
            "chromium",
            page.goto,
            page.evaluate,
            lambda path: page.screenshot(path=path),
            partial(finger.stroke, page),
        )
        return
    driver = start_firefox() if request.param == "firefox" else start_webkit()
    driver.set_window_size(1280, 1000)

    def evaluate(expression):
        return driver.execute_script(f"return ({expression})")

    def stroke(start, across, down):
        if request.param == "webkit":  # Its driver turns a finger into a mouse.
            driver.execute_script(SCRIPTED_STROKE, *start, across, down)
            return
        actions = ActionBuilder(driver, PointerInput("touch", "finger"), duration=30)
        actions.pointer_action.move_to_location(*map(round, start)).pointer_down()
        for part in range(1, 9):
            x, y = start[0] + across * part / 8, start[1] + down * part / 8
            actions.pointer_action.move_to_location(round(x), round(y))
        actions.pointer_action.pointer_up()
        actions.perform()

    yield Tab(request.param, driver.get, evaluate, driver.save_screenshot, stroke)
    driver.quit()

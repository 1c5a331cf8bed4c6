"""Finds a Chromium for the tests. Run as a program, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

# The shell comes first: it opens a page with a sixth of the work, having no window to furnish.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
FLAGS = ["--disable-gpu", "--disable-quic"]


def find_chromium():
    """None leaves the choice to Playwright, which then needs its own download."""
    return os.environ.get("ORRERY_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*FLAGS, *flags])


def install():
    if os.environ.get("ORRERY_CHROMIUM") or shutil.which(SHELL):
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-y", "-qq", SHELL], check=True)
    elif not find_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    install()

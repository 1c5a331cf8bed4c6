"""The playground in a browser, worked as a reader would."""

import json
import re

import pytest
from playwright.sync_api import expect

from engine.nn import MLP
from tests.support import finger
from tests.support.figures import FigureOnPage

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def visit(page, essays, query=""):
    page.goto(f"{essays.url}playground/{query}")
    return FigureOnPage(page, "playground").live()


def mark(figure, name):
    return figure.picture.get_by_role("button", name=re.compile(name)).locator("visible=true")


def saved(figure, label):
    with figure.page.expect_download() as download:
        figure.press(label)
    return download.value.path().read_text("utf-8")


def model(figure):
    """Python answers in turn, so this also waits for all that was asked before."""
    return json.loads(saved(figure, "Save JSON"))


def spot(figure, area, across, down):
    pad = figure.picture.locator(f"[data-area={area}] > .d-pad:visible")
    pad.scroll_into_view_if_needed()
    box = pad.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_training_rewinding_editing_and_exporting(new_page, essays):
    page = new_page(viewport=DESKTOP)
    figure = visit(page, essays)
    page.evaluate("scrollTo(0, 0)")
    expect(figure.element.locator(".figure-stage")).to_be_in_viewport(ratio=1)

    figure.set("speed", "max").press("Play").wait_until("epoch", "x >= 60").press("Pause")
    trained = model(figure)
    assert float(figure.value("accuracy").text_content().rstrip("%")) >= 95
    assert figure.number("loss") < 0.15
    # The diagram is redrawn less often while playing, and has caught up.
    weight = f"{trained['layers'][0]['weights'][1][0]:.2f}".replace("-", "−")
    wire = mark(figure, "x₁ to neuron 1.2")
    expect(wire).to_have_accessible_name(f"Weight, x₁ to neuron 1.2: {weight}")
    net = MLP.from_dict(trained)
    assert net.predict([0, 0])[0] > 0.5 > net.predict([4, 0])[0]
    program = saved(figure, "Save PyTorch")
    compile(program, "model.py", "exec")
    assert str(trained["layers"][0]["weights"][0]) in program

    page.mouse.click(*spot(figure, "history", 0.25, 0.1))
    quarter = trained["epoch"] / 4
    figure.wait_until("epoch", f"Math.abs(x - {quarter}) < {5 + quarter / 10}")
    epoch = figure.number("epoch")
    mark(figure, r"^Epoch \d").press("Shift+ArrowLeft")
    figure.wait_until("epoch", f"x < {epoch}")

    wire.press("Enter")
    box = figure.picture.get_by_role("textbox", name="Weight from x₁ to neuron 1.2")
    box.fill("-2.5")
    box.press("Enter")
    assert model(figure)["layers"][0]["weights"][1][0] == -2.5
    mark(figure, "^Neuron 2.1").click()
    bias = model(figure)["layers"][1]["biases"][0]
    page.mouse.click(*spot(figure, "slice", 0.75, 0.1))
    assert model(figure)["layers"][1]["biases"][0] == pytest.approx(bias + 1.5, abs=0.03)

    wire.press("End")
    page.keyboard.press("Enter")
    bias = model(figure)["layers"][2]["biases"][0]
    mark(figure, "^Bias of the output").press("ArrowRight")
    assert model(figure)["layers"][2]["biases"][0] == pytest.approx(bias + 0.15, abs=0.01)

    link = page.get_by_role("link", name="Give sixteen ReLUs a rate of 1")
    figure.press("Play")
    link.click()
    expect(figure.button("Play")).to_be_in_viewport()
    figure.wait_until("parameters", "x == 105").wait_until("epoch", "x == 0")
    for _ in range(10):
        figure.press("Step")
    figure.wait_until("epoch", "x == 10").wait_until("dead", "x >= 8")
    page.go_back()
    expect(link).to_be_in_viewport()


def test_every_control_works_and_a_shared_address_restores_them_all(new_page, essays):
    page = new_page(viewport=DESKTOP)
    figure = visit(page, essays)

    def after_an_epoch():
        return model(figure.press("Reset").press("Step"))

    changes = {
        **{"dataset": "moons", "classes": 3, "points": 100, "noise": 0.1, "split": 70, "seed": 7},
        **{"hidden": "3,5", "activation": "relu", "optimizer": "adam", "learning_rate": 0.05},
        **dict.fromkeys(["x1_squared", "x2_squared", "x1_x2", "sin_x1", "sin_x2"], True),
        **{"x1": False, "x2": False, "batch_size": 20, "l1": 0.001, "l2": 0.01},
    }
    before = after_an_epoch()
    for control, value in changes.items():
        figure.set(control, value)
        before, previous = after_an_epoch(), before
        assert before != previous, control

    figure.set("wires", "gradients").set("show_test", True).set("speed", "60")
    expect(mark(figure, "^Gradient, sin x₁ to neuron 1.1")).to_have_count(1)
    expect(figure.picture.locator(".d-hollow .d-points")).to_have_count(4)  # with the key's
    shading = figure.picture.locator(".d-heat image")
    smooth = shading.get_attribute("href")
    figure.set("discrete", True).press("New seed")
    expect(figure.input("seed")).to_have_value("8")
    expect(shading).not_to_have_attribute("href", smooth)

    figure.set("hidden", "9")
    expect(figure.status).to_contain_text("1 to 8 neurons")
    for label, sizes in {
        "Add a layer": "3,5,5",
        "Add a neuron to layer 1": "4,5,5",
        "Remove a neuron from layer 2": "4,4,5",
        "Remove a layer": "4,4",
    }.items():
        mark(figure, label).click()
        expect(figure.input("hidden")).to_have_value(sizes)
        assert ",".join(str(len(each["biases"])) for each in model(figure)["layers"][:-1]) == sizes
    mark(figure, "^x₁: press").press("Enter")
    expect(figure.input("x1")).to_be_checked()

    # Addresses that readers have shared must go on working, so these spellings may never change.
    shared = (
        "speed=60 hidden=4,4 activation=relu learning_rate=0.05 dataset=moons classes=3 points=100 "
        "noise=0.1 split=70 seed=8 x2=false x1_squared=true x2_squared=true x1_x2=true sin_x1=true "
        "sin_x2=true optimizer=adam batch_size=20 l1=0.001 l2=0.01 wires=gradients show_test=true "
        "discrete=true"
    )
    wanted = {f"playground.{each}" for each in shared.split()}
    page.wait_for_url(lambda url: set(url.partition("?")[2].split("&")) == wanted)
    original = after_an_epoch()
    figure = visit(new_page(viewport=DESKTOP), essays, "?" + "&".join(wanted))
    assert model(figure.press("Step")) == original


def test_drawing_on_a_phone(new_page, essays):
    page = new_page(**PHONE)
    figure = visit(page, essays, "?playground.dataset=drawing&playground.drawing=a-30.30")
    expect(figure.picture).to_contain_text("1 training, 0 test points")
    mark(figure, "Draw class B").tap()
    page.touchscreen.tap(*spot(figure, "map", 0.75, 0.75))
    page.wait_for_url(re.compile(r"drawing=a-30\.30b30\.-30$"))
    area = figure.picture.locator("[data-area=map]")
    for key in ("Shift+ArrowUp", "Enter"):
        area.press(key)
    page.wait_for_url(re.compile(r"b30\.-30b0\.12$"))
    mark(figure, "Erase").press("Enter")
    page.touchscreen.tap(*spot(figure, "map", 0.75, 0.75))
    page.wait_for_url(re.compile(r"drawing=a-30\.30b0\.12$"))
    expect(figure.button("Play")).to_be_in_viewport()
    figure.press("Play").wait_until("epoch", "x > 3").press("Pause")
    mark(figure, "Clear").tap()
    expect(figure.picture).to_contain_text("Press or drag on the map")
    mark(figure, "Undo").tap()
    page.wait_for_url(re.compile(r"drawing=a-30\.30b0\.12$"))
    mark(figure, "Undo").tap()
    page.wait_for_url(re.compile(r"drawing=a-30\.30b30\.-30b0\.12$"))


def swipe_up(page, x, y):
    return finger.stroke(page, (x, y), 0, -150)


def test_a_swipe_scrolls_unless_it_draws(new_page, essays):
    page = new_page(**PHONE)
    figure = visit(page, essays)
    figure.element.locator("summary", has_text="Model").tap()
    figure.press("Play").wait_until("epoch", "x > 12").press("Pause")
    before = model(figure)
    for area in ("history", "slice"):
        assert swipe_up(page, *spot(figure, area, 0.2, 0.5)) > 0
    figure.picture.locator(".d-heat").evaluate("map => map.scrollIntoView({block: 'center'})")
    assert swipe_up(page, 180, 400) > 0
    assert model(figure) == before

    figure.element.locator("summary", has_text="Data").tap()
    page.get_by_role("link", name="Take a blank map").tap()
    expect(figure.picture).to_contain_text("Press or drag on the map")
    for part in (mark(figure, "Draw class A"), figure.picture.locator("[data-area=map] > .d-pad")):
        expect(part).to_be_in_viewport(ratio=0.95)
    expect(figure.picture.locator("[data-area=slice]")).to_have_count(0)  # No points, no loss.
    assert swipe_up(page, *spot(figure, "map", 0.5, 0.8)) == 0
    page.wait_for_url(re.compile(r"drawing=(a0\.-?\d+){8,}$"))


def test_the_box_sets_the_weight_that_it_named_when_the_typing_began(new_page, essays):
    page = new_page(**PHONE)
    figure = visit(page, essays)
    figure.element.locator("summary", has_text="Model").tap()
    before = model(figure)
    box = figure.picture.get_by_role("textbox")
    expect(box).to_have_accessible_name("Weight from x₁ to neuron 1.1")
    box.fill("1,5")
    expect(mark(figure, "^Neuron 1.1")).to_be_in_viewport()
    mark(figure, "^Neuron 2.1").click()
    expect(box).to_have_accessible_name("Bias of neuron 2.1")
    before["layers"][0]["weights"][0][0] = 1.5
    assert model(figure) == before

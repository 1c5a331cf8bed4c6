"""The chapters around the lamp's walkthrough: the opening, the activations and the close."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.figures import FigureOnPage

ESSAY = "how-a-neuron-learns/"


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def written(value, digits):
    return f"{value:z.{digits}f}".replace("-", "−")


def test_one_neuron_by_hand_and_by_its_slope(essays, page):
    page.goto(essays.url + ESSAY)
    neuron = FigureOnPage(page, "neuron").live()
    expect(neuron.value("lamp")).to_have_text("off")
    expect(neuron.value("corners")).to_have_text("two")
    neuron.set("w1", -1.5).set("w2", 4).set("b", 0.5)
    expect(neuron.value("a")).to_have_text(written(sigmoid(-1.5 * 0.9 + 4 * 0.8 + 0.5), 2))
    page.get_by_role("button", name="one answer").click()
    expect(neuron.value("z")).to_have_text("2.60")
    expect(neuron.value("lamp")).to_have_text("on")
    expect(neuron.value("corners")).to_have_text("all four")

    def loss(weight):
        return (1 - sigmoid(weight * 0.9 - 2 * 0.8 - 2)) ** 2

    downhill = FigureOnPage(page, "downhill").live()
    for weight in (-2, 8, 4.5):
        downhill.set("w1", weight)
        slope = (loss(weight + 1e-6) - loss(weight - 1e-6)) / 2e-6
        expect(downhill.value("loss")).to_have_text(written(loss(weight), 4))
        expect(downhill.value("slope")).to_have_text(written(slope, 4))
    downhill.picture.locator("[data-area]:visible").click()
    expect(downhill.input("w1")).to_have_value("3")


@pytest.mark.parametrize("gesture", ["hover", "focus", "tap"])
def test_a_term_in_a_later_chapter_shows_its_definition(essays, new_page, gesture):
    page = new_page(has_touch=gesture == "tap")
    page.goto(essays.url + ESSAY + "one-step.html")
    getattr(page.locator(".step[aria-current]").get_by_role("link", name="biases"), gesture)()
    expect(page.locator(".preview:visible")).to_contain_text("adds to its sum whatever the inputs")
    assert page.url.endswith("one-step.html")


def test_all_seven_activations_can_be_probed(essays, page):
    functions = {
        "Sigmoid": sigmoid,
        "Tanh": np.tanh,
        "Step": lambda z: float(z >= 0),
        "Softmax": lambda z: np.exp(z) / np.exp([z, 1, -1]).sum(),
        "ReLU": lambda z: max(z, 0),
        "Leaky ReLU": lambda z: max(z, 0.01 * z),
        "Linear": lambda z: z,
    }
    page.goto(essays.url + ESSAY + "activations.html")
    figure = FigureOnPage(page, "activations").live()
    expect(figure.picture.locator(".d-title")).to_have_text(list(functions))

    def check(z):
        readings = [
            f"a = {written(f(z), 2)}, slope {written((f(z + 1e-6) - f(z - 1e-6)) / 2e-6, 2)}"
            for f in functions.values()
        ]
        expect(figure.picture.locator(".d-note")).to_contain_text(readings)

    for z in (-5, 0.3, 2.2):
        figure.set("z", z)
        check(z)
    page.get_by_role("button", name="a sum of 0").click()
    expect(figure.picture.locator(".d-note").nth(2)).to_contain_text("a = 1.00, no slope")
    page.get_by_role("button", name="a sum of −3").click()
    check(-3)
    for plot in figure.picture.locator("[data-area]").all():
        figure.set("z", -5)
        box = plot.bounding_box()
        plot.click(position={"x": 0.7 * box["width"], "y": box["height"] / 2})
        z = float(figure.input("z").input_value())
        assert z == pytest.approx(2, abs=0.25)
        check(z)


def test_one_room_teaches_always_on_and_many_teach_the_rule(essays, page):
    page.goto(essays.url + ESSAY + "many-rooms.html")
    one_room = FigureOnPage(page, "one_room").live()
    assert min(one_room.number("trials[0]"), one_room.number("trials[3]")) > 0.8
    one_room.set("epochs", 0).wait_until("trials[0]", "x < 0.5")

    rooms = FigureOnPage(page, "many_rooms").live()

    def is_lit():
        """Light and still, light and moving, dark and still, dark and moving."""
        return [rooms.number(f"trials[{room}]") > 0.5 for room in range(4)]

    def loss_after_one_epoch():
        rooms.press("Reset").wait_until("epoch", "x == 0")
        return rooms.press("Step").wait_until("epoch", "x == 1").number("loss")

    expect(rooms.value("right")).to_have_text("75%")
    rooms.press("Play").wait_until("epoch", "x >= 90").press("Pause")
    assert int(rooms.value("right").text_content().rstrip("%")) >= 95
    assert is_lit() == [False, False, False, True]

    rooms.set("batch", 40).wait_until("epoch", "x == 0").press("Step").wait_until("epoch", "x == 1")
    page.get_by_role("link", name="Try a batch of 40").click()
    rooms.wait_until("epoch", "x == 0").press("Play").wait_until("epoch", "x >= 35").press("Pause")
    assert rooms.number("loss") > 0.1, "there is still learning to watch"

    rooms.set("batch", 4).wait_until("epoch", "x == 0")
    losses = [loss_after_one_epoch()]
    for control, value in [("batch", 40), ("learning_rate", 3), ("batch", 1)]:
        rooms.set(control, value)
        losses.append(loss_after_one_epoch())
    assert len(set(losses)) == len(losses)
    rooms.press("Play").wait_until("loss", "x < 0.02").press("Pause")
    assert is_lit() == [False, True, True, True]

    rooms.set("rule", "xor").wait_until("epoch", "x == 0")
    rooms.press("Play").wait_until("loss", "x < 0.02").press("Pause")
    assert is_lit() == [False, True, True, False]

"""The essay on digits, as a reader uses it."""

from playwright.sync_api import expect

from tests.support import finger
from tests.support.figures import PATIENCE, FigureOnPage
from tests.support.handwriting import write
from tests.support.hosting import Host


def data_sent(host):
    """Bytes, by file."""
    return {path: size for path, _, size in host.log if "/data-" in path}


def test_the_sketch_reads_a_mouse_a_keyboard_and_a_finger(built, content, new_page):
    page = new_page(**finger.PHONE)
    with Host({"/": built(content)}) as host:
        page.goto(f"{host.url}digits/")
        sketch = FigureOnPage(page, "sketch").live()
        digit, pad = sketch.value("digit"), sketch.element.locator("[data-area=pad]")

        def clear():
            expect(sketch.press("Clear").button("Reset")).to_have_count(0)
            expect(sketch.picture).to_contain_text("The pad is blank")
            expect(digit).to_have_text("nothing")

        write(sketch, 3, lift=False)
        expect(digit).to_have_text("3")
        page.mouse.up()
        for number, place in [(4, "large"), (8, "small"), (2, "usual"), (5, "small")]:
            clear()
            write(sketch, number, place)
            expect(digit).to_have_text(str(number))

        clear()
        pad.focus()
        for moves in ("Left Left Up Up Up", "Right " * 4, "Left Left" + " Down" * 6):
            for way in moves.split():
                page.keyboard.press(f"Shift+Arrow{way}")
            page.keyboard.press("Enter")
        expect(digit).to_have_text("7")

        clear()
        x, y = finger.centred(pad)
        assert finger.stroke(page, (x, y - 80), -10, 160) == 0
        expect(digit).to_have_text("1")

        [only] = data_sent(host)
        assert "data-reader" in only


def test_the_learner_passes_93_percent_and_reads_what_is_drawn(built, content, page):
    with Host({"/sub/": built(content)}) as host:
        release = host.hold("data-training")
        page.goto(f"{host.url}digits/a-hidden-layer.html")
        learner = FigureOnPage(page, "learner")
        expect(learner.status).to_contain_text("Loading data", timeout=PATIENCE)
        release.set()
        assert learner.live().number("accuracy") < 15
        assert 1_000_000 < sum(data_sent(host).values()) <= 2_000_000

        learner.press("Play").wait_until("accuracy", "x > 93").wait_until("epoch", "x >= 4")
        learner.press("Pause")
        for number in (0, 3, 7):
            write(learner.press("Clear"), number)
            expect(learner.value("digit")).to_have_text(str(number))

        page.get_by_role("link", name="Give it only 100 examples").click()
        learner.wait_until("epoch", "x == 0").press("Play").wait_until("epoch", "x >= 50")
        assert 65 < learner.number("accuracy") < 75


def test_after_the_opening_alone_the_other_chapters_work_offline(built, content, new_page):
    page = new_page(service_workers="allow")
    with Host({"/": built(content)}) as host:
        page.goto(f"{host.url}digits/")
        expect(page.get_by_text("Ready to read offline")).to_be_visible(timeout=PATIENCE)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    page.goto(f"{host.url}digits/a-hidden-layer.html")
    FigureOnPage(page, "learner").live().press("Step").wait_until("accuracy", "x > 50")

    page.goto(f"{host.url}digits/mistakes.html")
    confusion = FigureOnPage(page, "confusion").live().press("13 nines read as 7")
    expect(confusion.picture.locator(".d-frame")).to_have_count(13)

"""Clean builds and preview, beside Zensical and mkdocs-material on the same chapters."""

import compileall
import contextlib
import random
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.results import Result
from tests.support.command import REPOSITORY, write_files

BIN = Path(sys.executable).parent
CHAPTERS_AN_ESSAY = 10
WORDS = 1500
EDITS = 5
CARDS = "Orrery with a URL"
BUILDS = {
    "Orrery": ["orrery", "build", "docs"],
    CARDS: ["orrery", "build", "docs", "--url=https://example.org/"],
    "Zensical": ["zensical", "build"],
    "mkdocs-material": ["mkdocs", "build", "--quiet"],
}
CONFIGURATION = """
    site_name: Benchmark
    theme: {name: material}
    markdown_extensions: [footnotes, tables, pymdownx.highlight, pymdownx.superfences]
"""


def chapter(chance, vocabulary):
    """Prose with headings, emphasis, links, a list, a table and code: what all three can read."""

    def words(count):
        return " ".join(chance.choices(vocabulary, k=count))

    blocks = [f"# {words(4)}"]
    for _ in range(5):
        blocks.append(f"## {words(4)}")
        blocks += [
            f"{words(30)} *{words(3)}* {words(20)} [{words(3)}](index.md) `{words(1)}` {words(13)}."
            for _ in range(4)
        ]
    blocks.append("\n".join(f"- {words(10)}" for _ in range(4)))
    blocks.append("| a | b |\n| --- | --- |\n" + f"| {words(3)} | {words(3)} |\n" * 4)
    blocks.append(f"```python\ndef {words(1)}(x):\n    return [x * n for n in range(10)]\n```")
    return "\n\n".join(blocks) + "\n"


def make_project(folder, chapters):
    chance = random.Random(0)
    vocabulary = ["".join(chance.choices("etaoinshrdlu", k=2 + n % 8)) for n in range(3000)]
    files = {"mkdocs.yml": CONFIGURATION, "docs/index.md": "# Benchmark"}
    for number in range(chapters):
        essay, place = divmod(number, CHAPTERS_AN_ESSAY)
        name = f"{place:02}-part-{place}.md" if place else "index.md"
        files[f"docs/essay-{essay}/{name}"] = chapter(chance, vocabulary)
    assert len(files["docs/essay-0/index.md"].split()) >= WORDS
    return write_files(folder, files)


def start(command, cwd):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return psutil.Popen([BIN / command[0], *command[1:]], cwd=cwd, **quiet)


def clean(project):
    for leftover in ("site", ".cache"):
        shutil.rmtree(project / leftover, ignore_errors=True)
    # Every card shows the site's title, so with a new one none comes from the cache.
    (project / "docs/site.toml").write_text(f'title = "Benchmark {time.time_ns()}"')


def seconds_to_build(tool, project):
    clean(project)
    began = time.perf_counter()
    process = start(BUILDS[tool], project)
    process.communicate()
    assert process.returncode == 0, tool
    return time.perf_counter() - began


def megabytes_to_build(tool, project):
    """The peak of the process with its children. Watching them would slow a timed build."""
    clean(project)
    process, peak = start(BUILDS[tool], project), 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.02)
    assert process.returncode == 0, tool
    return peak / 1e6


def save_to_reload(launch, command, project, file, address):
    """The median seconds from saving a sentence until the browser has reloaded and shows it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}/{address}"
    server = start([each.format(port=port) for each in command], project)
    try:
        wait_until_quiet(server, url)
        with launch() as browser:
            page = browser.new_page()
            page.goto(url)
            times = []
            for edit in range(EDITS):
                wait_until_quiet(server, url)
                page.wait_for_timeout(2000)
                began = time.perf_counter()
                with file.open("a") as text:
                    text.write(f"\nEdit number {edit}.\n")
                shown = f"() => document.body?.textContent.includes('Edit number {edit}.')"
                page.wait_for_function(shown, polling=10, timeout=600_000)
                times.append(time.perf_counter() - began)
            return median(times)
    finally:
        for process in [*server.children(recursive=True), server]:
            process.kill()


def wait_until_quiet(server, url):
    while True:
        assert server.poll() is None, "the preview stopped"
        with contextlib.suppress(OSError):
            if server.cpu_percent(0.5) < 8 and urllib.request.urlopen(url).status == 200:
                return


def measure(launch, site, scratch):
    # pip has compiled the others. A checkout has no bytecode where Python may not write any.
    for package in ("engine", "site_builder"):
        compileall.compile_dir(REPOSITORY / package, quiet=1)
    ours = {}
    for chapters, runs, target in ((100, 7, 0.8), (1000, 3, 0.5)):
        project = make_project(scratch / str(chapters), chapters)
        rounds = [{tool: seconds_to_build(tool, project) for tool in BUILDS} for _ in range(runs)]
        seconds = {tool: median(each[tool] for each in rounds) for tool in BUILDS}
        for tool in ("Orrery", CARDS):
            ours[tool, chapters] = seconds[tool], megabytes_to_build(tool, project)
        name = f"Clean build of {chapters:,} chapters with their cards, against Zensical"
        yield Result(
            name, seconds[CARDS], seconds["Zensical"], "s", 1 if chapters == 100 else target
        )
        for tool in ("Zensical", "mkdocs-material"):
            name = f"Clean build of {chapters:,} chapters, against {tool}"
            yield Result(name, seconds["Orrery"], seconds[tool], "s", target)
    for tool, cards in (("Orrery", ""), (CARDS, ", with cards")):
        many, few = ours[tool, 1000], ours[tool, 100]
        yield Result(f"Time, 1,000 chapters against 100{cards}", many[0], few[0], "s", 11)
        yield Result(f"Peak memory, 1,000 chapters against 100{cards}", many[1], few[1], "MB", 11)
    (project / "docs/site.toml").write_text('url = "https://example.org/"')

    def preview(command, project, file, address):
        original = file.read_bytes()
        seconds = save_to_reload(launch, command, project, file, address)
        file.write_bytes(original)
        return 1000 * seconds

    file, orrery = project / "docs/essay-50/05-part-5.md", ["orrery", "serve", "--port={port}"]
    zensical = ["zensical", "serve", "--dev-addr=127.0.0.1:{port}"]
    baseline = preview(zensical, project, file, "essay-50/05-part-5/")
    large = preview([*orrery, "docs"], project, file, "essay-50/part-5.html")
    yield Result("Save to reloaded page, 1,000 chapters", large, baseline, "ms", 0.5)
    essays = shutil.copytree(REPOSITORY / "content", scratch / "essays/content")
    file = next((essays / "neural-networks").glob("01-*.md"))
    own = preview(orrery, essays.parent, file, f"neural-networks/{file.stem[3:]}.html")
    yield Result("Save to reloaded page, our essays", own, baseline, "ms", 0.5)

import os
import subprocess
import sys

import pytest

from site_builder.content import parse_cache
from site_builder.content.reader import Reader
from site_builder.errors import BuildError

DRAFT = "---\ndraft: true\n---\n"


def test_chapter_order_and_addresses(content):
    names = ["10-ten.md", "2-two.md", "appendix.MD", "README.md", "_part.md", ".#2-two.md"]
    others = dict.fromkeys(["README.md", "_theme/x.md", ".git/x.md", "pics/x.png", "note.md"], "")
    site = content.site({f"my-waves/{name}": "" for name in names} | others | {"index.md": "Hi"})
    assert [[(page.address, page.title) for page in essay.pages] for essay in site.essays] == [
        [
            ("my-waves/index.html", "My waves"),
            ("my-waves/two.html", "Two"),
            ("my-waves/ten.html", "Ten"),
            ("my-waves/appendix.html", "Appendix"),
        ],
        [("note.html", "Note")],
    ]
    assert (site.home.address, site.home.title) == ("index.html", site.title)


def test_grid_order(content):
    keys = {"a": "", "b": "date: 2020", "c": "date: 2024", "d": "order: 2", "e": "order: 1"}
    site = content.site({f"{name}.md": f"---\n{key}\n---" for name, key in keys.items()})
    assert [essay.slug for essay in site.essays] == ["e", "d", "c", "b", "a"]


@pytest.mark.parametrize(
    "pair", [("e/1-a.md", "e/1-a.qmd"), ("e/1-a.md", "e/A.md"), ("e/index.md", "e/1-index.md")]
)
def test_two_chapters_at_one_address(content, pair):
    (error,) = content.errors(dict.fromkeys(pair, ""))
    assert all(name in error.split(": ")[1] for name in pair)


def test_reserved_address(content):
    content.refuses({"404.md": ""}, "404.md:0", "the site's own")


@pytest.mark.parametrize("line", ['title\u00a0= "T"', 'title =\u00a0"T"'])
def test_an_invisible_character_in_the_settings_is_named(content, line):
    content.refuses({"a.md": "", "site.toml": f"\n{line}"}, "site.toml:2", "no-break space")


def test_an_empty_folder_is_refused(content):
    content.refuses({"README.md": ""}, ".:0", "no essay")


def test_drafts_show_in_preview_only(content):
    files = {
        "e/index.md": "",
        "e/a.md": DRAFT + "[x](x.txt)",
        "e/x.txt": "",
        "f/index.md": DRAFT,
        "f/b.md": "",
    }
    assert list(content.pages(files)) == ["e/index.html"]
    assert not content.site(files).files
    site = content.site(files, drafts=True)
    assert [page.draft for e in site.essays for page in e.pages] == [False, True, True, True]


def test_a_draft_may_be_unfinished(content):
    assert list(content.pages({"a.md": "", "b.md": DRAFT + ":::{note}"})) == ["a.html"]


def test_figure_modules_and_data(content):
    names = [
        "figures/a.py",
        "figures/a copy.py",
        "figures/_b.py",
        "physics.py",
        "t.csv",
        "secret.txt",
    ]
    names += ["d/1.json", "d/x/2.json", "d/.env"]
    files = {f"e/{name}": "" for name in names} | {"n.md": "", "n.py": "", "other.py": ""}
    folder, loose = content.site(files | {"e/index.md": "---\ndata: ['*.csv', d]\n---"}).essays
    assert folder.figure_modules == (folder.folder / "figures/a.py",)
    assert folder.data == tuple(folder.folder / n for n in ("t.csv", "d/1.json", "d/x/2.json"))
    assert loose.figure_modules == (content.root / "n.py",)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("../x.csv", "outside"),
        ("tide.csv", "'tides.csv'"),
        ("'*.txt'", "no file"),
        (".env", "hidden"),
    ],
)
def test_bad_data(content, pattern, words):
    files = {
        "e/index.md": f"---\ndata: {pattern}\n---",
        "x.csv": "",
        "e/tides.csv": "",
        "e/.env": "",
    }
    content.refuses(files, "e/index.md:2", words)


def test_one_essay_by_itself(content):
    content.write(
        {"e/index.md": "[a](../f/1-a.md) [b](1-b.md)", "e/1-b.md": "", "f/1-a.md": "$\\nope$"}
    )
    (essay,) = Reader(content.root).read_essay(content.root / "e").essays
    assert essay.pages[0].body == ('<p><a href="../f/a.html">a</a> <a href="b.html">b</a></p>\n',)


def test_only_pages_that_change_are_new_objects(content):
    content.write({"e/index.md": "", "e/a.md": "A", "e/b.md": "$$x$$ (x)", "e/c.md": "[a](a.md)"})
    reader = Reader(content.root)

    def changed_by(files):
        before = reader.read().essays[0].pages
        content.write(files)
        after = reader.read().essays[0].pages
        assert after == Reader(content.root).read().essays[0].pages
        return [new.address for old, new in zip(before, after, strict=True) if old is not new]

    assert changed_by({"e/a.md": "Another"}) == ["e/a.html"]
    assert changed_by({"e/a.md": "Another\n"}) == []
    assert changed_by({"e/a.md": "$$y$$ (y)"}) == ["e/a.html", "e/b.html"]
    content.write({"e/a.md": ":::{literalinclude} x.py\n:::", "e/x.py": "1"})
    assert changed_by({"e/x.py": "22"}) == ["e/a.html"]
    content.write({"e/a.md": "$\\m$", "site.toml": "macros.m = 'x'"})
    assert changed_by({"site.toml": "macros.m = 'y'"}) == ["e/a.html"]
    (content.root / "e/a.md").unlink()
    with pytest.raises(BuildError, match=r"c\.md:1"):
        reader.read()


def test_workers_give_the_same_site(content, monkeypatch):
    files = {f"e/{n}.md": f"# {n}\n$$x$$ (x{n})\n\n{{eq}}`x0`" for n in range(4)}
    alone = content.site(files)
    monkeypatch.setattr(parse_cache, "_FILES_PER_WORKER", 1)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    assert content.site(files) == alone


def test_a_locale_that_is_not_utf8(content):
    content.write({"café.md": "# 波\n[x](thé.txt)", "thé.txt": ""})
    script = (
        "import pathlib, sys; from site_builder.content.reader import Reader;"
        "page = Reader(pathlib.Path(sys.argv[1])).read().essays[0].pages[0];"
        "print(ascii((page.address, page.title)))"
    )
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output([sys.executable, "-c", script, content.root], env=env)
    assert output.decode().strip() == ascii(("café.html", "波"))


def test_the_advice_for_figures_in_a_file_and_a_folder_works(content):
    files = {"e/index.md": "", "e/figures.py": "", "e/figures/a.py": ""}
    content.refuses(files, "e/index.md:0", "such as figures/main.py")
    (content.root / "e/figures.py").rename(content.root / "e/figures/main.py")
    assert [path.name for path in content.essay({}).figure_modules] == ["a.py", "main.py"]

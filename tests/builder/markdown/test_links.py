import struct
import unicodedata

import pytest

PNG = b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sII5B4x", 13, b"IHDR", 40, 30, 8, 2, 0, 0, 0)
SITE = {"e/01-one.md": "# One\n\n(named)=\n## Part", "z.md": ""}


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("01-one.md", "one.html"),
        ("./01-one.md#named", "one.html#named"),
        ("01-one.md#part", "one.html#named"),
        ("#named", "one.html#named"),
        ("one.html", "one.html"),
        ("../z.md", "../z.html"),
        ("/z.md", "../z.html"),
        ("../index.md", "../index.html"),
        ("../", "../index.html"),
        ("../e/", "index.html"),
        ("?f.hidden=4,2&f.x=1#here", "?f.hidden=4,2&amp;f.x=1#here"),
        ("01-one.md?f.y=1", "one.html?f.y=1"),
        ("https://example.org/a.md", "https://example.org/a.md"),
        ("mailto:a@example.org", "mailto:a@example.org"),
    ],
)
def test_links(content, written, url):
    assert content.hrefs(SITE | {"e/index.md": f"# Here\n[x]({written})"}) == [url]


@pytest.mark.parametrize("on_disk", ["NFC", "NFD"])
@pytest.mark.parametrize("in_link", ["NFC", "NFD"])
def test_either_unicode_form_resolves(content, on_disk, in_link):
    files = {
        "a.md": unicodedata.normalize(in_link, "[a](<my café.md#thé>)"),
        unicodedata.normalize(on_disk, "my café.md"): unicodedata.normalize(on_disk, "# Thé"),
    }
    assert content.hrefs(files) == ["my%20caf%C3%A9.html#th%C3%A9"]


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("[x](y.md)", "no file 'y.md'"),
        ("[x](Z.md)", "letter case"),
        ("[x](z)", "add .md"),
        ("[x](e/01-one.md#prat)", "did you mean 'part'"),
        ("[x](../outside.txt)", "outside the content folder"),
        ("[x](.env)", "hidden"),
        ("[x](README.md)", "not a page"),
        ("[x](draft.md)", "is a draft"),
        ("[x](sw.js)", "the site's own"),
        ("![x](C:/Users/me/tide.png)", "one computer"),
        ("![x](tide.png)", "no file"),
        ('<img alt="" src="tide.png">', "no file"),
    ],
)
def test_broken_links(content, written, words):
    others = {".env": "", "README.md": "", "sw.js": "", "draft.md": "---\ndraft: true\n---"}
    content.refuses(SITE | others | {"a.md": f"`one\ntwo`\nsee {written}"}, 3, words)


@pytest.mark.parametrize(
    "written", ["![](pics/tide.png)", "<img src=pics/tide.png>", ":::{figure} pics/tide.png\n:::"]
)
def test_an_image_is_published_with_its_size(content, written):
    files = {"e/index.md": written, "e/pics/tide.png": PNG, "e/credentials.json": "{}"}
    assert 'src="pics/tide.png"' in content.html(files)
    assert 'width="40" height="30"' in content.html(files)
    assert content.site(files).files == {"e/pics/tide.png": content.root / "e/pics/tide.png"}


def test_raw_html_is_followed_but_not_its_comments_or_scripts(content):
    text = """<video poster='p.png'><source src="v.mp4"></video>
<img srcset="p.png 1x, q.png 2x"><a href="z.md">z</a>
<!-- <img src="no.png"> --><script>"<img src='no.png'>"</script>"""
    files = {"a.md": text, "z.md": "", "p.png": PNG, "q.png": PNG, "v.mp4": ""}
    assert set(content.site(files).files) == {"p.png", "q.png", "v.mp4"}
    assert content.hrefs(files) == ["z.html"]


@pytest.mark.parametrize(
    ("files", "link"),
    [
        ({"a.md": "[x](leak.txt)"}, "leak.txt"),
        ({"a.md": "[x](pics/secret.txt)"}, "pics"),
        ({"a.md": ":::{literalinclude} leak.txt\n:::"}, "leak.txt"),
        ({"a.md": "---\ndata: '*.txt'\n---"}, "leak.txt"),
        ({"a.md": ""}, "a.py"),
        ({"a.md": ""}, "leak.md"),
    ],
)
def test_nothing_is_read_through_a_symlink_out_of_the_content(content, tmp_path, files, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "secret.txt").write_text("secret")
    (content.root / link).symlink_to(outside / "secret.txt" if "." in link else outside)
    (error,) = content.errors(files)
    assert "symlink out of the content folder" in error

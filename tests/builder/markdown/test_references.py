import re

import pytest

BIB = r"""
% exported by me@example.org
@article{Rum86, title = {Learning {R}epresentations}, journal = {Nature}, volume = 323,
  author = {Rumelhart, David and Hinton, Geoffrey and Williams, Ronald},
  pages = {533--536}, year = 1986, month = june, doi = {10.1038/323533a0}}
@book{godel, author = {Kurt G{\"o}del and Mart{\'\i}n van Erd\H{o}s},
  title = {On \emph{$\pi$} \& 5\% <b>}, url = {javascript:alert(1)}, date = {1931-01}}
"""
TABLE = "| a |\n|---|\n| 1 |\n"


def texts(html):
    return re.findall(r'<a class="reference" href="([^"]*)"[^>]*>(.*?)</a>', html)


def test_numbers_run_through_an_essay_and_references_cross_chapters(content):
    files = {
        "e/index.md": ":::{figure} f\n:::\n$$a$$ (first)\n\n$$plain$$\n\n"
        "{numref}`g` {eq}`second` {numref}`t` {ref}`part` {numref}`Fig. %s <g>` {ref}`*it* <part>`",
        "e/2-b.md": f"# B\n(part)=\n## The part\n:::{{figure}} g\n:::\n(t)=\n{TABLE}\n"
        "\\begin{align}\nb &= c \\label{second}\n\\end{align}",
        "z.md": ":::{figure} f\n:::",
    }
    assert texts(content.html(files))[:6] == [
        ("b.html#figure-g", "Figure&nbsp;2"),
        ("b.html#second", "(2)"),
        ("b.html#t", "Table&nbsp;1"),
        ("b.html#part", "The part"),
        ("b.html#figure-g", "Fig. 2"),
        ("b.html#part", "<em>it</em>"),
    ]
    assert content.site(files).essays[1].pages[0].body[0].number == "1"


def test_a_term_brings_its_definition_with_links_that_work_from_here(content):
    files = {
        "e/index.md": "# T\n:::{glossary}\nLearning rate, $\\eta$\n: A step's [size](#t).\n:::",
        "e/2-b.md": "{term}`learning rate` {term}`rates <η>` {term}`$\\eta$`",
    }
    html = content.pages(files)["e/b.html"]
    assert html.count('href="index.html#term-learning-rate-%CE%B7"') == 3
    (preview,) = re.findall("<template.*?</template>", html, re.DOTALL)
    assert '<a href="index.html#t">size</a>' in preview


def test_terms_that_differ_only_in_case_stay_apart(content):
    text = ":::{glossary}\nw\n: one\n\nW\n: many\n:::\n{term}`W` {term}`w`"
    assert content.hrefs(text) == ["#term-w-1", "#term-w"]


def test_a_live_definition_cannot_be_shown_on_another_page(content):
    opening = ":::{figure} f\n:::\n:::{glossary}\nx\n: Now {val}`f.x`\n:::\n{term}`x`"
    content.refuses({"e/index.md": opening, "e/b.md": "\n{term}`x`"}, "e/b.md:2", "live value")


def test_citations(content):
    files = {"e/index.md": "{cite:t}`rum86`", "e/b.md": "{cite}`godel, Rum86`", "e/r.bib": BIB}
    first, second = (
        re.sub("<template.*?</template>|<[^>]*>", "", html).split("\n")
        for html in content.pages(files).values()
    )
    assert first[0] == "Rumelhart et al.&nbsp;[1]"
    assert second[0] == "[1, 2]"
    assert second[3:5] == [
        "Learning Representations David Rumelhart, Geoffrey Hinton and Ronald Williams. "
        "Nature 323, 533–536, 1986.",
        "On π &amp; 5% &lt;b&gt; Kurt Gödel and Martín van Erdős. 1931.",
    ]
    assert "Gödel" not in "".join(first)
    assert "https://doi.org/10.1038/323533a0" in content.hrefs(files)
    assert "javascript" not in content.pages(files)["e/b.html"]
    assert not content.site(files).files


def test_a_bibliography_directive_gathers_the_whole_essay(content):
    pages = content.pages(
        {"e/a.md": "{cite}`godel`", "e/b.md": ":::{bibliography}\n:::", "r.bib": BIB}
    )
    assert 'href="b.html#cite-godel"' in pages["e/a.html"]
    assert 'class="works"' not in pages["e/a.html"]
    assert 'id="cite-godel"' in pages["e/b.html"]


@pytest.mark.parametrize(
    ("files", "place", "words"),
    [
        ("(intro)=\n## A\n{ref}`intor`", 3, "did you mean 'intro'"),
        ("(a)=\n## A\n{eq}`a`", 3, "not an equation"),
        ("(a)=\nText {ref}`a`", 2, "no title or number"),
        ("$$x$$ (a)\n\n$$y$$ (a)", 3, "twice"),
        ("$$\\nope$$ (a)\n\n{eq}`a`", 1, "nope"),
        ({"e/a.md": "(x)=\n## A", "e/b.md": "(x)=\n## B"}, "e/b.md:2", "e/a.md:2"),
        ("{term}`x`", 1, "not defined"),
        (":::{glossary}\nx\nmeaning\n:::", 2, ": its definition"),
        ("{cite}`x`", 1, "no .bib file"),
        ({"a.md": "{cite}`goedel`", "r.bib": BIB}, 1, "did you mean 'godel'"),
        ({"a.md": "{cite}`x`", "r.bib": "\n@book{x, title={a}\n year=1}"}, "r.bib:3", "BibTeX"),
        ({"a.md": "{cite}`x`", "r.bib": "@book{x,}\n@book{x,year=1}"}, "r.bib:2", "repeated"),
        ("---\nbibliography: no.bib\n---", 2, "no file"),
    ],
)
def test_mistakes(content, files, place, words):
    content.refuses(files, place, words)

import re

import pytest

from site_builder import limits
from site_builder.markdown.maths.mathml import inline_html
from site_builder.model import Value

FIGURE = ":::{figure} f\n:::\n"


@pytest.mark.parametrize(
    "text",
    [
        "Tea is $3 and cake is $7.",
        "From $5-$10, or US$20/US$30.",
        "It costs 5$ or 6$.",
        "{{ x }} and {% raw %}",
    ],
)
def test_prices_and_template_syntax_stay_text(content, text):
    assert content.html(text) == f"<p>{text}</p>\n"


def test_punctuation_stays_on_the_line_of_the_maths_before_it(content):
    html = re.sub(r"<math.*?</math>", "M", content.html("So ($x$), and $y$ too"))
    assert html == '<p>So (<span class="unbroken">M),</span> and M too</p>\n'


def test_maths_beside_a_price(content):
    assert content.html("$3 and $2x$") == "<p>$3 and <math><mn>2</mn><mi>x</mi></math></p>\n"


@pytest.mark.parametrize(
    "text",
    [
        "before $$F=ma$$ after",
        "before\n\n$$F=ma$$ after",
        "before\n$$\nF=ma\n$$\nafter",
        "before\n$$\nF\n=\nma\n$$ after",
        "before $$\nF=ma\n$$\nafter",
        "before\n```math\nF=ma\n```\nafter",
        "before\n:::{math}\nF=ma\n:::\nafter",
        "before\n\\begin{equation*}\nF=ma\n\\end{equation*}\nafter",
        "- before\n  $$\n  F=ma\n  $$\n  after",
        "> before\n> $$\n> F=ma\n> $$\n> after",
    ],
)
def test_display_maths_wherever_it_is_written(content, text):
    html = content.html(text)
    assert '<math display="block"><mi>F</mi><mo>=</mo><mi>m</mi><mi>a</mi></math>' in html
    assert re.sub(r"<[^>]*>|\s", "", html) == "beforeF=maafter"


@pytest.mark.parametrize(
    ("latex", "markup"),
    [
        (r"\begin{aligned}a&=b\\&=c\end{aligned}", "</mtr><mtr>"),
        (r"a=b\\c=d", "</mtr><mtr>"),
        (r"\begin{cases}1&x\end{cases}", "<mo>{</mo><mtable"),
        (r"\begin{bmatrix}1\end{bmatrix}", "<mo>[</mo><mtable"),
        (r"\mathbf W", "𝐖"),
        (r"\boxed{x}", '<menclose notation="box">'),
        (r"\text{a<b}", "a&lt;b"),
        (r"\frac{{a}}{b}", "<mfrac><mi>a</mi><mi>b</mi></mfrac>"),
        (r"\tone{gold}{w}", '<mrow class="tone-gold"><mi>w</mi></mrow>'),
    ],
)
def test_notation(content, latex, markup):
    assert markup in content.html(f"$$\n{latex}\n$$")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("one\ntwo $\\alhpa$", 2, r"\alhpa"),
        ("---\ntitle: T\n---\n\n$\\frac{1}$", 5, "Expected argument"),
        ("$$\na +\n\\alhpa\n$$", 3, r"\alhpa"),
        ("$$\nx\n\ntext", 1, "not closed"),
        ("$50% + x$", 1, r"write \%"),
        (r"$\tone{pink}{x}$", 1, "unknown tone 'pink'"),
        (r"$\newcommand{\a}{x}$", 1, "site.toml"),
        (r"$\val{nonsense}$", 1, "figure.name"),
        ("$" + "{" * 60 + "x" + "}" * 60 + "$", 1, "limit"),
        ("$" + "x" * (limits.MAX_FORMULA_CHARACTERS + 1) + "$", 1, "limit"),
        ("---\ntitle: On $\\alhpa$\n---", 2, r"\alhpa"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_maths(content, text, line, words):
    content.refuses(text, line, words)


def test_live_values_in_maths(content):
    body = content.page(FIGURE + "$$\n\\pval{f.w_1[0]:.2f}^2\n\\text{at \\val{f.x}}\n$$").body
    assert body[1].endswith("<msup>")
    assert body[2] == Value(4, "f", "w_1[0]", ".2f", in_maths=True, bracket_negative=True)
    assert body[4] == Value(5, "f", "x", in_maths=True)
    assert body[3].endswith("</mtext>")


def test_macros_take_arguments_and_tones(content):
    settings = "[macros]\nR = '\\mathbb{R}'\n'\\w' = '\\tone{green}{w_#1 \\R}'"
    html = content.html({"site.toml": settings, "a.md": r"$\w{2}$"})
    assert re.search('class="tone-green">.*<mn>2</mn>.*ℝ', html)


@pytest.mark.parametrize("body", [r"\a{#1}", r"\a{#1#1}", "#1" * 900])
def test_a_macro_that_explodes_is_refused(content, body):
    files = {"site.toml": f"[macros]\na = '{body}'", "a.md": r"$\a{\a{x}}$"}
    content.refuses(files, 1, "limit")


def test_macros_expand_as_in_latex(content):
    settings = "[macros]\nal = '\\alpha'\nboth = '#2#1'\nnow = '\\val{f.#1}'"
    files = {"site.toml": settings, "a.md": r"$\both x\al \both{a\}}{b} \\al$"}
    assert content.html(files) == content.html(r"$\alpha x ba\} \\al$")
    assert Value(3, "f", "w_1", in_maths=True) in content.page(FIGURE + r"$\now{w_1}$").body


def test_long_maths_is_cut_at_relations_outside_brackets(content):
    html = content.html("$$P(x = 1) = a b c d e f g h = i j k l m n o p$$")
    parts = [re.sub("<[^>]*>", "", part) for part in html.split('<span class="equation-part">')[1:]]
    assert [part.strip() for part in parts] == ["P(x=1)", "=abcdefgh", "=ijklmnop"]


def test_inline_html():
    assert inline_html("<b> $A$ \\$3") == "&lt;b&gt; <math><mi>A</mi></math> $3"
    with pytest.raises(ValueError, match="alhpa"):
        inline_html(r"$\alhpa$")

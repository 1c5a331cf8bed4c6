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
        "US$5 and US$ 7",
        "Between $ 5 and $ 7, or 5 $ et 7 $, or 5$/6$.",
        "$3 + $4 = $7, and $5k to $1.5M",
        "Price ($) and cost ($), in $/kg or $/lb",
        "Set $HOME and $USER, or $a, $b",
        "Rated from $$ to $$$",
        "价格为$5和$6",
    ],
)
def test_prices_and_template_syntax_stay_text(content, text):
    assert content.html(text) == f"<p>{text}</p>\n"


def test_punctuation_stays_on_the_line_of_the_maths_before_it(content):
    html = re.sub(r"<math.*?</math>", "M", content.html("So ($x$), and $y$ too"))
    assert html == '<p>So (<span class="unbroken">M),</span> and M too</p>\n'


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("$5 per unit ($x$)", "$5 per unit (M)"),
        (r"$5 or $\alpha$, US$6", "$5 or M, US$6"),
        (r"$ t \geq 1$, $ x $, $y $ and $ a_t = 1 $", "M, M, M and M"),
        (r"3$\times$3, $\sim$5, $<$5 and 10$^3$", "3M3, M5, M5 and 10M"),
        ("$n$th, $k-$means, $2 dx$, H$_2$O, 设$x$为", "Mth, Mmeans, M, HMO, 设M为"),
        (r"$\text{if $x>0$}$ so", "M so"),
        (r"\(x\), \(α = 1\), \(f(x)\), 3\(\times\)3", "M, M, M, 3M3"),
        (
            r"\(see above\), \[1\], \[x\], \(p. 3\), item\(s\)",
            "(see above), [1], [x], (p. 3), item(s)",
        ),
        ("\\[\na = b\n+ c\n\\]", "M"),
        ("so $$a = b\n+ c$$ here", "so M here"),
        ("- so \\[a = b\n  - c\n  \\] and $d\n  > e$\n- $5", "so M and M $5"),
        ("costs $5\n- or $6", "costs $5 or $6"),
        ("$$\na\n\n$$\nso", "M so"),
        ("\\begin{eqnarray*}\na &=& b\n\\end{eqnarray*}", "M"),
        ("so \\begin{pmatrix} a \\\\\n- b \\end{pmatrix} here", "so M here"),
    ],
)
def test_where_maths_starts_and_ends(content, text, read):
    html = re.sub("<math.*?</math>", "M", content.html(text))
    assert " ".join(re.sub("<[^>]*>", "", html).split()) == read


@pytest.mark.parametrize(
    ("latex", "same"),
    [
        (r"\begin{split}a&=b\cr&=c\end{split}", r"\begin{aligned}a&=b\\&=c\end{aligned}"),
        (r"a &= b", r"\begin{aligned}a&=b\end{aligned}"),
        ("a\n\nb", r"\begin{gathered}a\\b\end{gathered}"),
        ("a\n  % secret\n+ b % secret\n", "a + b"),
        (r"\boxed{a\\b}", r"\boxed{\begin{gathered}a\\b\end{gathered}}"),
        (r"\sum_{\substack{a\\b}}", r"\sum_{\begin{subarray}{c}a\\b\end{subarray}}"),
        (r"\mbox{a b} \mathbbm{1}", r"\text{a b} \mathbb{1}"),
        (r"\text{if $x>0$}", r"{\text{if }{x>0}}"),
        (r"\text{a \textbf{b \(x\)}}", r"{\text{a }{\textbf{b }{x}}}"),
        (r"\begin{array}{@{}*{2}{r}}a&b\end{array}", r"\begin{array}{rr}a&b\end{array}"),
        (r"\begin{pmatrix*}[r]a\end{pmatrix*}", r"\left(\begin{array}{r}a\end{array}\right)"),
        (r"\begin{alignat*}{1}a&=b\end{alignat*}", r"\begin{aligned}a&=b\end{aligned}"),
        (r"\begin{gathered}[a]\\ [b]\end{gathered}", r"\lbrack a\rbrack\\\lbrack b\rbrack"),
        (r"\mathop{\rm max}\limits_x", r"\mathop{\underset{x}{\rm max}}"),
        (r"\left<a\right> \big{(}", r"\left\langle a\right\rangle \big("),
        (r"\large a \small b", r"{\large a}{\small b}"),
        (r"\textcolor{#f00}a \textcolor[RGB]{255, 0, 0}{b}", r"{\color{red}a}{\color{red}b}"),
        (r"\colorbox{navy}{a}", r"\colorbox[HTML]{000080}{a}"),
        (r"\cases{a&b\cr c&d}", r"\begin{cases}a&b\\c&d\end{cases}"),
        (r"\unicode{x263A} \centernot\in", r"\text{☺} \not\in"),
        (r"\color{#f00} a", r"\color{red} a"),
        (r"\newcommand{\f}[2][n]{#1^#2} \f a \f[m]b", "n^a m^b"),
        (r"\def\f#1{#1#1} \let\g\f \DeclareMathOperator{\h}{h} \g a\h", r"aa\operatorname{h}"),
    ],
)
def test_mathjax_spellings(content, latex, same):
    assert content.html(f"$$\n{latex}\n$$") == content.html(f"$$\n{same}\n$$")


@pytest.mark.parametrize(
    ("latex", "shown", "markup"),
    [
        (r"a \\[2pt] b \\*[1ex] c", "abc", '<mtr style="--gap:0.2em;"><mtd><mi>b'),
        (r"\begin{aligned}[t] a \end{aligned}", "a", 'class="by-first-row"'),
        (r"\begin{array}{cc} a&b \\ c \\ \hline \end{array}", "abc", "--rule-below"),
        (r"\text{a_b, 5\% of x^2}", "a_b, 5% of x^2", "<mtext>"),
        ("[0,1[" * 40, "[0,1[" * 40, "<mo"),  # math-core alone would never finish
        (r"\smash[b]{a}", "a", '<mpadded depth="0">'),
        (r"\textcolor{black}{a}", "a", "light-dark(#000000,#E6E6E6)"),
        (r"\text{a \tone{gold}{b}}", "a b", 'class="tone-gold"'),
    ],
)
def test_options_are_drawn_and_not_printed(content, latex, shown, markup):
    html = content.html(f"$${latex}$$")
    assert " ".join(re.sub("<[^>]*>", "", html).split()) == shown
    assert markup in html


def align(*rows, name="align"):
    return f"\\begin{{{name}}}\n" + " \\\\\n".join(rows) + f"\n\\end{{{name}}}"


@pytest.mark.parametrize(
    ("block", "numbers"),
    [
        (align("a", "b"), "(1) (2)"),
        (align(r"a \nonumber", r"b \notag"), "(1)"),
        (align(r"a \nonumber", name="equation"), "(1)"),
        (align("a", r"b \nonumber", "c", ""), "(1) (2) (3)"),
        (align(r"a \label{a}", r"b \tag{X}", r"c \label{c}", name="eqnarray"), "(1) (X) (2) (3)"),
        (align("a", r"b \tag*{A}", name="gather*"), "A (1)"),
        ("$$\na % \\label{old}\n+ b % \\tag{X}\n$$", "(1)"),
        (r"$$a \tag{$\ast$}$$", "(∗) (1)"),
        (r"$$a \tag{\text{i}} $$", "(i) (1)"),
    ],
)
def test_numbers_are_latexs(content, block, numbers):
    html = content.html(f"{block}\n\n$$z$$ (last)")
    found = re.findall('<span class="equation-number"[^>]*>(.*?)</span>', html)
    assert re.sub("<[^>]*>", "", " ".join(found)) == numbers


def test_each_labelled_row_is_a_target(content):
    html = content.html(align(r"a \label{p}", r"b \label{q}") + "\n\n{eq}`q` $\\eqref{p}$")
    assert re.findall(r'id="(\w)">(\(\d\))', html) == [("p", "(1)"), ("q", "(2)")]
    assert re.findall(r'href="#(\w)"[^>]*>(\(\d\))', html) == [("q", "(2)"), ("p", "(1)")]


def test_a_definition_holds_for_the_rest_of_its_page(content):
    opening = "$$\n\\newcommand{\\w}{y}\n\n\\def\\v{z}\n$$\n\n$\\w\\v$"
    assert content.html({"e/index.md": opening}) == "<p><math><mi>y</mi><mi>z</mi></math></p>\n"
    content.refuses({"e/b.md": r"$\w$"}, "e/b.md:1", r"\w")


def test_a_blank_line_parts_the_rows_of_a_directive(content):
    assert content.html(":::{math}\na &= b\n\nc &= d\n:::").count("<mtr>") == 2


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
        (r"$\newcommand{\a}[x]{x}$", 1, "0 to 9"),
        (r"$\def\a{\a\a}\a$", 1, "limit"),
        ("$$\nx\n\nSome words of prose.\n\n$$y$$", 1, "not closed"),
        (r"$$p = 50 % \text{ of } N$$", 1, r"write \%"),
        ("$$\nq\np = 50 % \\text{ of } N\n$$", 3, r"write \%"),
        ("See\n$HOME/$USER", 2, r"\$"),
        ("Use df$a+df$b", 1, r"\$"),
        ("From $5 and then 6$.", 1, r"\$"),
        ("$$\\begin{align}\na \\\\[2pt]\n\\text{b} \\\\\n\\alhpa\n\\end{align}$$", 4, r"\alhpa"),
        (r"$$\left( a \\ b \right)$$", 1, r"\right."),
        (r"$$\begin{array}{c@{.}c} 1 & 2 \end{array}$$", 1, "@"),
        (r"$$a \label{x} \label{y}$$", 1, "one label"),
        (r"$\smash[x]{a}$", 1, "option"),
        ("$" + "\\color{red}a" * 900 + "$", 1, "limit"),
        ("$\\text{" + "\\bf a" * 900 + "}$", 1, "limit"),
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


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        ("P(x = 1) = a b c d e f g h = i j k l m n o p", "(P(x=1) =abcdefgh =ijklmnop)"),
        (r"a = bcdefghij \qquad {k = -lmnopqrs}", "(a=bcdefghij k=−lmnopqrs)"),
        (r"y = f(abcdefghijk + lmnopqrstu) - z", "((y=f(abcdefghijk +lmnopqrstu)) −z)"),
        (r"xyz = \left(abcdefghijk + lmnopqrstu\right)", "(xyz =(abcdefghijk+lmnopqrstu))"),
    ],
)
def test_long_maths_is_cut_at_its_weakest_joints_first(content, latex, pieces):
    html = re.sub("<span><math[^>]*>(.*?)</math></span>", r"\1 ", content.html(f"$${latex}$$"))
    html = re.sub(
        '<span class="equation-part"[^>]*>', "(", html.removesuffix("</span></span></div>\n")
    )
    assert re.sub("<[^>]*>", "", html.replace("</span>", ") ")).replace(" )", ")").strip() == pieces


def test_inline_html():
    assert inline_html("<b> $A$ \\$3") == "&lt;b&gt; <math><mi>A</mi></math> $3"
    with pytest.raises(ValueError, match="alhpa"):
        inline_html(r"$\alhpa$")

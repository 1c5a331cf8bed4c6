"""Commands of MathJax and common packages that math-core lacks, in terms of those that it has."""

_OPERATORS = ("sech", "csch", "arccot", "arcsec", "arccsc", "sgn", "tr", "lcm")
_DOTS = {"dotsc": "l", "dotso": "l", "hdots": "l", "dotsb": "c", "dotsm": "c", "dotsi": "c"}
# These steer TeX's breaking of lines and pages, and draw nothing.
_WITHOUT_EFFECT = (
    *("nobreak", "allowbreak", "allowdisplaybreaks", "protect", "nonscript", "qedhere"),
    *("hfill", "hfil", "xspace"),
)

SYNONYMS = {
    **{name: rf"\operatorname{{{name}}}" for name in _OPERATORS},
    **{name: rf"\{height}dots" for name, height in _DOTS.items()},
    **dict.fromkeys(_WITHOUT_EFFECT, ""),
    **dict.fromkeys(("mbox", "hbox", "textnormal", "textup", "textmd"), r"\text"),
    **dict.fromkeys(("cr", "newline"), r"\\"),
    **dict.fromkeys(("mathbbm", "mathds"), r"\mathbb"),
    **dict.fromkeys(("pmb", "mathbfit"), r"\boldsymbol"),
    **dict.fromkeys(("nicefrac", "sfrac"), r"{{}^{#1}\!/{}_{#2}}"),
    **{name: rf"\text{{{name}}}" for name in ("LaTeX", "TeX")},
    **{name: rf"\math{name}{{\text{{#1}}}}" for name in ("llap", "rlap", "clap")},
    "textsl": r"\textit",
    "mathnormal": "{#1}",
    "ensuremath": "{#1}",
    "vcenter": "{#1}",
    "widebar": r"\overline",
    "strut": r"\mathstrut",
    "euro": "€",
    "centerdot": r"\cdot",
    "smallsetminus": r"\setminus",
    "thicksim": r"\sim",
    "thickapprox": r"\approx",
    "shortmid": r"\mid",
    "centernot": r"\not",
    "varinjlim": r"\mathop{\underrightarrow{\mathrm{lim}}}",
    "varprojlim": r"\mathop{\underleftarrow{\mathrm{lim}}}",
    "textsuperscript": r"{}^{\text{#1}}",
    "textsubscript": r"{}_{\text{#1}}",
    "intop": r"\int",
    "smallint": r"{\textstyle\int}",
    "upmu": r"\mathrm{\mu}",
    "varliminf": r"\mathop{\underline{\mathrm{lim}}}",
    "varlimsup": r"\mathop{\overline{\mathrm{lim}}}",
    "cancelto": r"{\cancel{#2}^{#1}}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "matrix": r"\begin{matrix}#1\end{matrix}",
    "pmatrix": r"\begin{pmatrix}#1\end{pmatrix}",
    "cases": r"\begin{cases}#1\end{cases}",
    "eqalign": r"\begin{aligned}#1\end{aligned}",
    "displaylines": r"\begin{gathered}#1\end{gathered}",
}

"""What must hold of tests/sites/maths at 360 px, in every browser."""

# For each labelled formula: whether it scrolls, and the text of each of its lines.
LINES = """Object.fromEntries([...document.querySelectorAll(".equation[id]")].map((block) => {
    const box = block.querySelector(".equation-scroll"), lines = [];
    let bottom = -Infinity;
    for (const piece of box.querySelectorAll("math")) {
        const edges = piece.getBoundingClientRect();
        if (edges.top >= bottom - 1) lines.push("");
        bottom = Math.max(bottom, edges.bottom);
        lines[lines.length - 1] += piece.textContent.replace(/[\\s\\u2061-\\u2063]/g, "");
    }
    return [block.id, {scrolls: box.scrollWidth > box.clientWidth + 1, lines}];
}))"""
# How far apart, up or down, pairs of things are that should be level.
OFFSETS = """(() => {
    const middle = (node) => { const r = node.getBoundingClientRect(); return r.y + r.height / 2; };
    const letter = (within, text) =>
        [...within.querySelectorAll("mi")].find((mi) => mi.textContent == text);
    const placed = document.getElementById("placed");
    const level = (id, text) => {
        const number = document.getElementById(id);
        return middle(number) - middle(letter(number.closest("mtr"), text));
    };
    return [
        level("first", "a"),
        level("last", "e"),
        middle(letter(placed, "x")) - middle(letter(placed, "u")),
        middle(letter(placed, "z")) - middle(letter(placed, "c")),
    ].map(Math.abs);
})()"""


def check_on_a_phone(evaluate):
    """`evaluate` runs JavaScript in the page."""
    blocks = evaluate(LINES)
    assert blocks["relu"]["lines"] == ["f(z)=max(z,0)", "slope={1ifz>00otherwise"]
    assert blocks["leaky"]["lines"] == ["f(z)=max(z,0.01z)", "slope={1ifz>00.01otherwise"]
    assert blocks["bracketed"]["lines"][0].startswith("p=exp(")
    assert [name for name, block in blocks.items() if block["scrolls"]] == ["wide"]
    assert max(evaluate(OFFSETS)) < 5, evaluate(OFFSETS)

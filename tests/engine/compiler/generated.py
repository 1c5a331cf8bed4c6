"""Makes random functions, and compares each one compiled with itself as plain Python.

This runs inside Pyodide. Variables i and j hold integers, x and y floats, and p a boolean.
"""

import ast
import math
import random
from array import array
from types import SimpleNamespace

from engine import compiled
from engine.compiling import UNSAVED_CODE

INTEGERS = [0, 1, -1, 2, 3, -3, 5, 7, 8, 63, 64, 255, -128, 1000]
LARGE = [2**31 - 1, 2**31, -(2**31), 2**32, 3037000500, 2**53 + 1, 2**62, 2**63 - 1, 1 - 2**63]
FLOATS = [0.0, -0.0, 0.1, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, -3.75, 7.0, 100.25]
ODD_FLOATS = [1e-320, 710.0, 1e300, -1e300, 2.0**53, 2.0**63, -(2.0**63), math.inf, math.nan]
ONE_ARGUMENT = """sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 expm1 log
    log2 log10 log1p sqrt cbrt erf erfc fabs degrees radians""".split()  # noqa: SIM905

# Each {name} is filled from the list of that name, or from `LEAVES` once it is deep enough.
LEAVES = {
    "int": ["i", "j", "i", "j", "{literal}", "{literal}", "N", "len(a)", "n[{index}]"],
    "float": ["x", "y", "x", "y", "{fraction}", "G", "a[{index}]", "rng.random()"],
    "bool": ["p", "True", "False", "(i < j)", "(x < y)"],
    "pair": ["{item}", "{item}", "{item}", "t", "t", "G", "0.5", "x"],
    "index": ["0", "1", "-1", "-3", "i % 3", "j % 5 - 3"],
}
FORMS = {
    "int": [
        *(f"({{int}} {each} {{int}})" for each in "+ - * + - * // % & | ^".split()),  # noqa: SIM905
        *("({int} << {int} % 70)", "({int} >> {int})", "({int} ** ({int} % 5))", "({int} ** 2)"),
        *("(-{int})", "(~{int})", "abs({int})", "({bool} + {int})", "int({bool})"),
        *("min({int}, {int})", "max({int}, {int}, {int})", "({int} if {bool} else {int})"),
        *("({int} or {int})", "({int} and {int})", "divmod({int}, {int})[{bool}]"),
        *("int({float})", "round({float})", "math.floor({float})", "math.ceil({float})"),
        *("math.gcd({int}, {int})", "math.isqrt({int})", "TABLE[{index}]", "b[{index}]"),
        *("halve({int})", "rng.randrange({int})", "rng.randint(-2, {int} % 99)"),
    ],
    "float": [
        *(f"({{float}} {each} {{float}})" for each in "+ - * / + - * // %".split()),  # noqa: SIM905
        *("({int} * {float})", "({float} / {int})", "({int} % 999 / ({int} % 99))"),
        *("(-{float})", "abs({float})", "float({int})", "(abs({float}) ** ({float} % 1.9))"),
        *("min({float}, {float})", "max({float}, {float})", "({float} if {bool} else {float})"),
        *("math.{function}({float})", "math.{function}({float})", "math.{function}({int})"),
        *(f"math.{each}({{float}}, {{float}})" for each in ("atan2", "fmod", "log")),
        *("math.pow({float}, 3)", "({float} ** -1)", "({float} or {float})", "halve({float})"),
        *("rng.uniform({float}, {int})", "rng.normalvariate({float}, 2)", "rng.expovariate()"),
    ],
    "bool": [
        *("({int} {compare} {int})", "({float} {compare} {float})", "({int} {compare} {float})"),
        *("({float} {compare} {int} {compare} {int})", "(not {int})", "bool({float})"),
        *("({bool} and {bool})", "({bool} or {bool})", "({bool} ^ {bool})", "(not {bool})"),
        *["({order})"] * 6,
        *("({order} or {order})", "({order} and {bool})", "(not ({order} and {bool}))"),
        *("math.isnan({float})", "math.isinf({float})", "math.isfinite({float})"),
    ],
    "index": [*LEAVES["index"] * 3, "{int}"],
    # These narrow the ranges of i and j.
    "order": ["{end} {compare} {end}", "{end} {compare} {end}", "{end} < {end} <= {end}"],
    "end": ["i", "j", "i", "j", "0", "1", "2", "3", "9223372036854775807", "x"],
    "compare": ["<", "<=", "==", "!=", ">", ">="],
    "function": ONE_ARGUMENT,
    "literal": [f"({each})" for each in INTEGERS * 5 + LARGE],
    "fraction": [f"({each})" for each in FLOATS * 3 + ODD_FLOATS[:-2]],
    "statement": [
        *("i = {int}", "j = {int}", "x = {float}", "y = {float}", "p = {bool}", "i += {int}"),
        *("x *= {float}", "i, j = j, {int}", "x, (y, p) = y, (x, {bool})", "i = j = {int}"),
        *("a[{index}] = {float}", "a[{index}] += {int}", "n[{index}] = {int}"),
        *("n[{index}] -= {int}", "b[{index} % 4] = {int} % 300", "a[0], a[-1] = a[-1], a[0]"),
        *("i += 1", "j -= 1", "i -= 1", "j += 64", "x = a[i] + a[j - 1]", "j = i // 3 + j % 3"),
        *("mixed = {int} % 9", "mixed = {float}", "x = mixed * 0.5 + 1"),
    ],
    # These make the loops that may run two items at a time. Their arrays are u, v and w.
    "pair": [
        *(f"({{pair}} {each} {{pair}})" for each in "+-*+-*/"),
        *("(-{pair})", "abs({pair})", "math.sqrt(abs({pair}))", "math.sqrt({pair} + 3)"),
        *("min({pair}, {pair})", "max({pair}, 0.0)", "({pair} / j)", "(j * {pair})"),
        *("math.exp({pair})", "math.tanh({pair})", "math.log({pair} + 3)", "math.log1p({pair})"),
    ],
    "item": ["u[{near}]", "v[{near}]", "w[{near}]", "w[k]", "u[k]", "grid[1, k]", "grid[j % 2, k]"],
    "near": [*["k"] * 6, "k + 1", "k - 1", "at", "at", "2", "k + k", "i - k"],
    "step": [
        *("{item} = {pair}", "{item} += {pair}", "t = {pair}", "t *= {pair}", "y += {pair}"),
        *("t, x = {pair}, t", "y -= {pair}", "x += {pair}", "at = k + j % 3", "w[k] = y"),
    ],
    "loop": [
        *("for i in range({int} % 5):", "for j in range({int} % 7, -2, -2):", "for x in a:"),
        *("for i, y in enumerate(a, {int}):", "for i, j in zip(n, reversed(TABLE)):"),
        *("for j in reversed(range(i, i + 5, {int})):", "while count(c) and {bool}:"),
        "while {order} and count(c):",
        # These are unrolled, if their bodies are short.
        *("for i in range(-1, 2):", "for j in reversed(range(7, 0, -3)):", "for j in TABLE:"),
        *("for i, (j, x) in enumerate(((i, 0.5), (-1, y)), 3):", "for j in (i, j, {int}):"),
    ],
}
PREAMBLE = """\
import math
N, G, TABLE = 6, 9.81, (4, -2, 2**40)
@compiled
def halve(value):
    return value // 2
@compiled
def count(c):
    c[0] += 1
    return c[0] < 9
"""
RETURN = "return i, j, (x, y), p, mixed * 0.5 + 1"


def fill(rng, name, depth):
    parts = rng.choice(LEAVES[name] if depth <= 0 and name in LEAVES else FORMS[name]).split("{")
    text = parts[0]
    for inner, rest in (part.split("}") for part in parts[1:]):
        text += fill(rng, inner, depth - rng.randint(1, 2)) + rest
    return text


def block(rng, depth, in_loop=False):
    lines = []
    for _ in range(rng.randint(1, 3)):
        roll = rng.random()
        if depth and roll < 0.5:
            is_loop = roll < 0.25
            lines.append(fill(rng, "loop", 2) if is_loop else f"if {fill(rng, 'bool', 2)}:")
            lines += block(rng, depth - 1, in_loop or is_loop)
            if not is_loop and rng.random() < 0.4:
                lines.append("    " + rng.choice([RETURN, *["break", "continue"] * 2 * in_loop]))
            if rng.random() < 0.4:
                lines += ["else:", *block(rng, depth - 1, in_loop)]
        else:
            lines.append(fill(rng, "statement", 4))
    return ["    " + line for line in lines]


def function_text(rng):
    head = ["@compiled", "def generated(i, j, x, y, p, a, n, b, c, rng):", "    mixed = 1"]
    return "\n".join([*head, *block(rng, 2), *block(rng, 1), "    " + RETURN])


def simple_loop_text(rng):
    head = ["@compiled", "def generated(i, j, x, y, grid, u, v, w, c, rng):", "    t = at = 0"]
    steps = ["at = k - 1", "t = v[k]", *(fill(rng, "step", 3) for _ in range(rng.randint(1, 3)))]
    loop = ["    for k in range(c, i):", *("        " + step for step in steps)]
    return "\n".join([*head, *loop, "    return x, y, t * 1.0, at"])


def simple_loop_arguments(seed):
    """The arrays are views of one block, which sometimes overlap."""
    rng = random.Random(seed)
    items = array("d", [rng.uniform(-3, 3) for _ in range(120)])
    for _ in range(seed % 3):
        items[rng.randrange(120)] = rng.choice([0.0, -0.0, math.inf, math.nan, 1e300])
    starts = rng.choices([0, 0, 1, 2, 19, 20], k=3) if seed % 2 else [0, 20, 40]
    views = [memoryview(items)[start : start + 20] for start in starts]
    grid = memoryview(items)[rng.choice([0, 80]) :][:40].cast("B").cast("d", (2, 20))
    first, stop = rng.choice([1, 1, 1, 2, 0, -3]), rng.choice([17, 18, 18, 19, 20, 21, 5, 0])
    return [stop, rng.randint(-1, 4), 1.5, rng.random(), grid, *views, first, rng]


def arguments(seed):
    rng = random.Random(seed)
    integers = INTEGERS + [*LARGE, -(2**63)] * (seed % 3 == 0)
    floats = FLOATS + ODD_FLOATS * (seed % 4 == 0) + [rng.uniform(-9, 9) for _ in range(9)]
    numbers = [*rng.choices(integers, k=2), *rng.choices(floats, k=2), rng.random() < 0.5]
    arrays = array("d", rng.choices(floats, k=4)), array("q", rng.choices(integers, k=3))
    return [*numbers, *arrays, bytearray(rng.randbytes(4)), array("i", [0]), rng]


def within_64_bits(value):
    if isinstance(value, int) and not -(2**63) <= value < 2**63:
        raise OverflowError
    for each in value if isinstance(value, tuple) else ():
        within_64_bits(each)
    return value


class Limited(ast.NodeTransformer):
    """Makes plain Python raise where an integer outgrows 64 bits, as compiled code must."""

    def visit(self, node):
        self.generic_visit(node)
        check = ast.Name("within_64_bits", ast.Load())
        if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            read = ast.Name(node.target.id, ast.Load())
            return [node, ast.copy_location(ast.Expr(ast.Call(check, [read], [])), node)]
        if isinstance(node, ast.For):
            names = ast.parse("within_64_bits(i)").body[0]
            node.body.insert(0, ast.increment_lineno(names, node.lineno - 1))
        if isinstance(node, ast.BinOp | ast.UnaryOp | ast.Call):
            return ast.copy_location(ast.Call(check, [node], []), node)
        return node


def define(text, path="generated", **names):
    """Run `text` as a cell would be run, and return its globals."""
    UNSAVED_CODE[path] = text
    names["compiled"] = compiled
    exec(compile(text, path, "exec"), names)
    return names


def rounded_as_compiled(name):
    """Python's function and its errors, with the compiled one's last bits, which may differ."""
    ours = define(f"@compiled\ndef f(x):\n    return math.{name}(x)", name, math=math)["f"]

    def function(x):
        wanted, found = getattr(math, name)(x), ours(float(x))
        is_near = math.isfinite(wanted) and 0 < abs(found - wanted) <= 4 * math.ulp(wanted)
        assert is_near or repr(found) == repr(wanted), (name, x, found, wanted)
        return found

    return function


def line_of(error, path="generated"):
    line, trace = None, error.__traceback__
    while trace:
        line = trace.tb_lineno if trace.tb_frame.f_code.co_filename == path else line
        trace = trace.tb_next
    return line


def outcome(function, given):
    """The result or the error, and what is left in the arrays and the generator."""
    try:
        result = function(*given)
    except (ArithmeticError, IndexError, ValueError) as error:
        result = f"{type(error).__name__} at {line_of(error)}"
    arrays = [getattr(each, "obj", each) for each in given[5:9]]
    return repr(result), repr(arrays), given[9].random()


def compare(seeds, function_text=function_text, arguments=arguments, calls=12):
    """Return how many calls ended in each way."""
    endings = {}
    rounded = vars(math) | {name: rounded_as_compiled(name) for name in ("exp", "tanh")}
    for seed in seeds:
        text = PREAMBLE + function_text(random.Random(seed))
        plain = {"compiled": lambda function: function, "within_64_bits": within_64_bits}
        tree = ast.fix_missing_locations(Limited().visit(ast.parse(text)))
        exec(compile(tree, "generated", "exec"), plain)
        plain["math"] = SimpleNamespace(**rounded)
        function = define(text)["generated"]
        for call in range(seed * calls, (seed + 1) * calls):
            wanted = outcome(plain["generated"], arguments(call))
            found = outcome(function, arguments(call))
            if found != wanted:
                print(text, arguments(call), found, wanted, sep="\n")
                raise AssertionError(f"seed {seed} differs from Python")
            ending = wanted[0].split()[0][1:] if "Error" in wanted[0] else "returned"
            endings[ending] = endings.get(ending, 0) + 1
    return endings

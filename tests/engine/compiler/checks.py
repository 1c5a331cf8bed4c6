"""What test_functions.py runs inside Pyodide: each function whose name starts with `check_`."""

import ctypes
import gc
import itertools
import math
import pickle
import random
import textwrap
from array import array
from contextlib import contextmanager
from importlib import import_module

import generated
from generated import define, line_of

from engine import compiled, wasm
from engine.compiler import calls, pairs
from engine.host.error_report import error_report
from engine.nn.compiler.routine import Routine
from engine.nn.compiler.symbols import SYMBOLS, Symbol

SCALE = 2
WEIGHTS = array("d", [1, 2, 3])
STEPS = ((0, 1), (1, 0.5), (-1, 0))
DICE = random.Random(4)
CURVE = type("Curve", (), {"__call__": abs, "__hash__": None})()


def error_of(function, *given):
    try:
        function(*given)
    except Exception as error:
        return error
    raise AssertionError("it did not raise")


def same(function, *given, **named):
    found, wanted = function(*given, **named), function.__wrapped__(*given, **named)
    assert repr(found) == repr(wanted), (found, wanted)


def from_body(body, arguments="a, n"):
    """A function whose body starts on line 3 of a cell."""
    text = f"@compiled\ndef f({arguments}):\n{textwrap.indent(body, '    ')}"
    return define(text, math=math, random=random, error_of=error_of, LIST=[1], CURVE=CURVE)["f"]


def check_generated_functions_give_what_python_gives():
    endings = generated.compare(range(60))
    assert endings.pop("returned") > 300
    assert set(endings) == {"IndexError", "OverflowError", "ValueError", "ZeroDivisionError"}


@contextmanager
def pairing(at_least):
    paired, write = [], pairs._Pairs.write
    pairs._Pairs.write = lambda self: (write(self), paired.append(1))
    try:
        yield
    finally:
        pairs._Pairs.write = write
    assert len(paired) >= at_least


def check_generated_loops_give_the_same_two_items_at_a_time():
    with pairing(at_least=16):
        generated.compare(range(60), generated.simple_loop_text, generated.simple_loop_arguments)
    squares = from_body("for i in range(len(a)):\n    a[i] = a[i] ** 2 / n")
    items = array("d", [3] * 11 + [1e200, 3, 3])
    assert type(error_of(squares, items, 2)) is OverflowError
    assert list(items) == [4.5] * 11 + [1e200, 3, 3]


def check_each_operator_at_the_edges():
    integers = [0, 1, -1, 2, -7, 63, 64, -(2**63), *generated.LARGE]
    floats = [*generated.FLOATS, *generated.ODD_FLOATS, -math.inf]
    cases = [
        *((sign, integers, integers) for sign in ("+", "-", "*", "//", "%", ">>")),
        *((sign, integers, [-1, 0, 1, 31, 62, 63, 64, 200]) for sign in ("<<", ">>")),
        *((sign, floats, floats) for sign in ("/", "//", "%")),
        *((sign, integers, floats) for sign in ("<", "==", ">=")),
        ("**", integers, [0, 1, 2, 3, 62, 63, 64]),
        ("**", floats, [-3, -1, 0, 3, math.inf, -math.inf, math.nan]),
    ]

    def outcome(function, *given):
        try:
            return repr(generated.within_64_bits(function(*given)))
        except (ArithmeticError, ValueError) as error:
            return type(error)

    for sign, lefts, rights in cases:
        f = from_body(f"return a {sign} n")
        for a in lefts:
            for n in rights:
                assert outcome(f, a, n) == outcome(f.__wrapped__, a, n), (a, sign, n)
    # These have quicker code for their usual cases.
    near = [2.0**power + step for power in (31, 51, 52) for step in (-1, -0.5, -0.25, 0, 0.5, 1)]
    formulas = "a % 1;a / 2;a / 256;int(a);round(a);math.floor(a);math.ceil(a)".split(";")  # noqa: SIM905
    for formula in formulas:
        f = from_body(f"return {formula}")
        for a in [sign * each for each in (*floats, *near, 1e-20, 5e-324) for sign in (1, -1)]:
            assert outcome(f, a, 0) == outcome(f.__wrapped__, a, 0), (formula, a)
    for formula in ("a * 3", "abs(a) * 3 + 2", "-abs(a) * 7 - 2", "a * (n % 9)"):
        f = from_body(f"return {formula}")
        ends = [
            end // by + step for end in (2**63, -(2**63)) for by in (3, 7) for step in (0, 1, 2)
        ]
        for a in ends:
            assert outcome(f, a, 7) == outcome(f.__wrapped__, a, 7), (formula, a)


def check_a_test_narrows_a_range_no_further_than_it_should():
    tests = [f"n {sign} {end}" for sign in ("<", "<=", ">", ">=") for end in (0, 1, "m")]
    tests += ["0 <= n < m", "m > n > 0", "n > 0 and m > 0", "n < 0 or n > m", "n > 0 or m > 0"]
    items = array("i", [10, 20, 30, 40, 50])
    for test in tests + [f"not ({each})" for each in tests]:
        use = "a[n - 1], a[n], a[-n], n % 3, a[m - 1]"
        bodies = (
            f"if {test}:\n    return {use}\nreturn {use}",
            f"while {test}:\n    return {use}\nreturn {use}",
            f"return ({test}) and a[n - 1] + a[-n], ({test}) or a[n] + a[-n]",
        )
        for f in (from_body(body, "a, n, m") for body in bodies):
            for n, m in itertools.product(range(-2, 3), (-1, 0, 2)):
                assert f(items, n, m) == f.__wrapped__(items, n, m), (test, n, m)


def check_a_counter_overflows_and_goes_below_zero_as_any_integer():
    rising = from_body("for _ in range(a):\n    n += 1\nreturn n")
    assert rising(3, 2**63 - 4) == 2**63 - 1
    assert type(error_of(rising, 4, 2**63 - 4)) is OverflowError
    assert type(error_of(from_body("while a:\n    n -= 2147483648 * 99999"), 1, 0)) is OverflowError
    assert type(error_of(from_body(f"while a:\n    n += {2**60}"), 1, 0)) is OverflowError
    assert type(error_of(from_body("while a:\n    n += 1\n    n *= 2"), 1, 0)) is OverflowError
    same(from_body("t = 0\nfor _ in a:\n    n -= 1\n    t += a[n]\nreturn t, n // 3"), WEIGHTS, 1)
    same(from_body("while n < 3:\n    n += True\nreturn n"), 0, 0)


def check_a_short_loop_ends_and_skips_as_a_long_one_does():
    body = """\
t = 0
for i in range({count}):
    for j in reversed(range(2)):
        if i == n: break
        if j == a: continue
        t = t * 3 % 1000 + i - j
    else:
        if i > n: break
else:
    t = -t
return t"""
    for count in (0, 1, 2, 40):
        f = from_body(body.format(count=count))
        for given in itertools.product(range(3), (0, 1, 50)):
            same(f, *given)
        unset = from_body(f"for i in range({count}):\n    t = i\nreturn t")
        assert "may have no value" in str(error_of(unset, 0, 0))


def check_each_kind_of_item_is_read_written_and_kept_in_range():
    f = from_body("a[-1] = n\nreturn a[1]")
    for code in "bBhHiIlLqQ":
        items = array(code, [0, 0])
        bits = 8 * items.itemsize
        low, high = (0, 2**bits - 1) if code.isupper() else (-(2**bits) // 2, 2**bits // 2 - 1)
        for n in (low, min(high, 2**63 - 1)):
            assert f(items, n) == items[1] == n and items[0] == 0
        for n in (low - 1, high + 1):
            assert type(error_of(f, items, n)) is OverflowError
    assert type(error_of(f, bytearray(2), 256)) is ValueError
    assert f(array("f", [0, 0]), 0.1) == array("f", [0.1])[0]
    assert f(memoryview(bytearray(2)).cast("?"), 7) is True
    assert type(error_of(from_body("return a[0]"), array("Q", [2**63]), 0)) is OverflowError
    assert from_body("return a[n]")(b"ab", 1) == 98
    assert "read-only" in str(error_of(f, b"ab", 1))


def check_views_and_dimensions():
    items = array("d", range(24))
    block = memoryview(items).cast("B").cast("d", (2, 3, 4))
    f = from_body("a[1, -1, n] += 100\nreturn a[1][2][n], a.shape, a.size, len(a[0])")
    assert f(block, 1) == (121.0, (2, 3, 4), 24, 3) and items[21] == 121
    assert str(error_of(f, block, 4)) == "index 4 is out of range for a length of 4"
    total = from_body("for row in a[0]:\n    w, x, y, z = row\n    n += x * z\nreturn n")
    assert total(block, 0) == 1 * 3 + 5 * 7 + 9 * 11
    from_body("for i in range(len(a)):\n    a[i] = -i")(memoryview(items)[5::-2], 0)
    assert list(items[:7]) == [0, -2, 2, -1, 4, 0, 6]
    items = array("d", [1])
    last = from_body("return a[n]")
    for count in range(1, 20):  # It moves as it grows, and no view of it is left to prevent that.
        items.extend([count] * 2**10)
        assert last(items, -1) == count


@compiled
def relax(now, later, rounds):
    for _ in range(rounds):
        for i in range(len(now)):
            later[i] = (now[i - 1] + now[i]) / 2
        now, later = later, now
    return now[0], later[0]


def check_arrays_can_change_places():
    def pair():
        return array("d", [1, 2, 4]), memoryview(array("d", [0] * 6))[::2]

    assert relax(*pair(), 5) == relax.__wrapped__(*pair(), 5)


def check_a_variable_changes_kind_as_in_python():
    f = from_body("h = n\nh = h * 1103515245 % 2**31\nfound = a[h % 2]\nh = h / 8\nreturn h, found")
    same(f, array("i", [3, 4]), 2**31 - 5)
    same(from_body("t = u = 0\nfor x in a:\n    u = t\n    t += x\nreturn t, u"), WEIGHTS, 0)
    same(from_body("if n:\n    return 1\nreturn 0.5"), 0, 0)


@compiled
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@compiled
def is_even(n):
    return n == 0 or is_odd(n - 1)


@compiled
def is_odd(n):
    return n != 0 and is_even(n - 1)


@compiled
def shifted(point, /, by=0.5, *, times=1):
    """A docstring is no obstacle."""
    x, y = point
    for dx, dy in STEPS:
        x, y = x + dx * by, y + dy * times
    return x, y


@compiled
def twice(x):
    return shifted(shifted((x, 1)), times=3), STEPS[x][0], float("inf")


def check_calls_tuples_and_named_arguments():
    same(fibonacci, 15)
    same(is_even, 9)
    assert from_body("if n:\n    return f(a, n - 1)\nreturn a, n")(0.5, 3) == (0.5, 0)
    same(shifted, (1, 2.5), times=4)
    same(twice, -1)
    assert "shifted() missing 1 required" in str(error_of(shifted))
    assert type(error_of(is_even, -1)) is RecursionError
    assert is_even(10) is True


@compiled
def weighted(i):
    return SCALE * WEIGHTS[i]


def check_it_compiles_once_for_each_set_of_kinds_and_follows_the_module():
    global SCALE, WEIGHTS
    made, program = [], calls.Program
    calls.Program = lambda *given: made.append(1) or program(*given)
    try:
        assert [weighted(0), weighted(1), weighted(True), len(made)] == [2, 4, 4, 2]
        WEIGHTS = array("d", [5, 6])
        assert (weighted(1), len(made)) == (12, 2)
        for SCALE in range(3, 9):
            assert weighted(0) == 5 * SCALE
        assert len(made) == 3
        assert [weighted(-1), weighted(-2), len(made)] == [48, 40, 4]
        SCALE, WEIGHTS = 0.5, bytearray([7])
        assert weighted(0) == 3.5
    finally:
        calls.Program = program
    names = define("@compiled\ndef g(): return 1\n@compiled\ndef f(): return g()")
    assert names["f"]() == 1
    names["g"] = from_body("return 2", "")
    gc.collect()
    assert names["f"]() == 2
    assert pickle.dumps([cell.cell_contents for cell in weighted.__closure__ if is_dict(cell)])


def is_dict(cell):
    return isinstance(cell.cell_contents, dict)


@compiled
def throws(count):
    total = 0.0
    for _ in range(count):
        total += random.random() + DICE.randint(1, 6) + random.normalvariate(sigma=2)
    return total


def check_random_numbers_go_on_from_pythons_own():
    results = []
    for function in (throws, throws.__wrapped__):
        random.seed(1), DICE.seed(2)
        results.append((random.random(), function(900), random.getstate(), DICE.getstate()))
    assert results[0] == results[1]


def check_three_results_may_differ_in_the_last_digit_only():
    f = from_body("return math.hypot(a, n, 2), math.dist((a, 1), (2, n)), a**2, 3**39 / n")
    for a, n in ((0.1, 7), (-1e150, 3), (12345.678, -11)):
        for found, wanted in zip(f(a, n), f.__wrapped__(a, n), strict=True):
            assert math.isclose(found, wanted, rel_tol=1e-15)


def check_a_number_gives_the_same_alone_in_a_pair_and_in_a_network():
    rng = random.Random(0)
    xs = array("d", [rng.uniform(0, 5) for _ in range(2001)])
    for name, may_differ in {"exp": 0.002, "tanh": 0.05, "log": 0, "log1p": 0}.items():
        alone = list(map(generated.rounded_as_compiled(name), xs))
        paired, symbol = array("d", xs), Symbol("input", (1, len(xs)))
        with pairing(at_least=1):
            from_body(f"for i in range(n):\n    a[i] = math.{name}(a[i])")(paired, len(xs))
        [in_network] = Routine([symbol], [getattr(SYMBOLS, name)(symbol)])([xs])
        assert alone == list(paired) == list(in_network), name
        differing = sum(y != getattr(math, name)(x) for x, y in zip(xs, alone, strict=True))
        assert differing <= may_differ * len(xs), (name, differing)


def check_landmarks_of_exp_tanh_and_log_are_exact():
    exp, tanh = (from_body(f"return math.{name}(x)", "x") for name in ("exp", "tanh"))
    for x in (0, 1, math.log(2), 709.782712893384, -745.133, -745.134, math.inf, -math.inf):
        same(exp, x)
    assert type(error_of(exp, math.nextafter(709.782712893384, math.inf))) is OverflowError
    for x in (0.0, -0.0, 5e-324, 20, -1e300, math.inf, math.nan):
        same(tanh, x)
    log = from_body("return math.log(a, n)")
    for base, power in itertools.product((2, 3, 10), range(19)):
        same(log, base**power, base)


def check_a_pair_that_would_raise_is_left_to_the_ordinary_loop():
    for name, bad, kind in (
        ("exp", 710, OverflowError),
        ("log", 0, ValueError),
        ("log1p", -2, ValueError),
    ):
        f = from_body(f"for i in range(n):\n    a[i] = math.{name}(a[i])")
        items = array("d", [1] * 11 + [bad, 1, 1])
        assert type(error_of(f, items, len(items))) is kind
        assert list(items) == [getattr(math, name)(1)] * 11 + [bad, 1, 1]


def check_without_simd_a_module_has_none():
    def load(address, length):
        modules.append(ctypes.string_at(address, length))
        return real_load(address, length)

    host, modules = import_module("_orrery_webassembly"), []
    real_validate, real_load = host.validate, host.load
    host.validate, host.load = lambda *_: False, load
    wasm.has_vectors.cache_clear()
    try:
        f = from_body("t = 0.0\nfor i in range(n):\n    t += math.tanh(math.exp(a[i]))\nreturn t")
        same(f, array("d", range(-20, 0)), 20)
    finally:
        host.validate, host.load = real_validate, real_load
        wasm.has_vectors.cache_clear()
    [module] = modules
    assert wasm.signature([wasm.LANES], [wasm.LANES]) not in module


ERRORS = [
    ("n += 1\nreturn (\n    1 +\n    a[n + 5])", IndexError, 6, "index 7 is out of range"),
    ("return math.sqrt(-n)", ValueError, 3, "sqrt(-1.0)"),
    ("while True:\n    n *= 3", OverflowError, 4, "outgrew 64 bits"),
    ("x = 1\nreturn 2 ** -n", ValueError, 4, "float(a) ** b"),
    ("return (-8.0 * n) ** 0.5", ValueError, 3, "no real value"),
    ("x = 1\nreturn random.randrange(n - 1)", ValueError, 4, "no integer"),
    ("assert n > 1, 'too {few}'", AssertionError, 3, "too {few}"),
    ("if n:\n    raise KeyError('no')", KeyError, 4, "no"),
    ("for x, i in zip(a, range(n), strict=True): pass", ValueError, 3, "3 and 1"),
    ("x, y = a", ValueError, 3, "expected 2 values, but got 3"),
    ("x = 1\nreturn nothing", NameError, 4, "nothing"),
    ("x = 1\nnothing(2)", NameError, 4, "nothing"),
]
REFUSALS = [
    ("x = [1, 2]", "use a tuple"),
    ("return [n for _ in a]", "use a tuple"),
    ("return sum(x * n for x in a)", "loops"),
    ("return a[1:]", "view"),
    ("return a * 2", "one item at a time"),
    ("a += 1", "one item at a time"),
    ("return a[n / 2]", "int() or //"),
    ("return a[0][1]", "not a float"),
    ("print(n)", "cannot call print()"),
    ("a.append(1)", "cannot call a.append()"),
    ("error_of(n)", "put @compiled on it too"),
    ("return CURVE(n)", "write it as a @compiled function"),
    ("for x in CURVE(n): pass", "write it as a @compiled function"),
    ("return LIST[0]", 'array("d", items)'),
    ("return random.gauss(0, 1)", "normalvariate"),
    ("random.seed(n)", "before this function"),
    ("return random.Random.VERSION", "cannot read .VERSION"),
    ("return round(n, 2)", "round(x * 100) / 100"),
    ("return max(a)", "loop"),
    ("return math.sqrt(1, 2)", "cannot take these arguments"),
    ("return math.sin()", "cannot take 0 arguments"),
    ("root = math.sqrt", "only call sqrt"),
    ("r = range(3)", "for … in"),
    ("return n in (1, 2)", "=="),
    ("return a.real", "pass it in"),
    ("global G", "return the new value"),
    ("return 'text'", "no str"),
    ("return 2**62 + 99999999999999999999", "64 bits"),
    ("raise ValueError(f'{n}')", "plain text"),
    ("del n", "move it out"),
    ("if n:\n    x = 1\nreturn x", "give it one before"),
    ("if n:\n    return 1\nn = 2", "end every path"),
]


def check_errors_are_at_the_authors_line():
    refused = [(body, TypeError, 3 + body.count("\n"), words) for body, words in REFUSALS]
    for body, kind, line, words in ERRORS + refused:
        error = error_of(from_body(body), array("d", [1, 2, 3]), 1)
        assert isinstance(error, kind) and words in str(error), (body, error)
        assert line_of(error) == line, (body, line_of(error))
    assert "not list" in str(error_of(fibonacci, [1]))
    assert "in place" in str(error_of(from_body("return a"), WEIGHTS, 0))
    assert "names each" in str(error_of(from_body("return 1", "*all"), 1))


def check_a_formula_from_another_file_keeps_its_own_names_and_lines():
    other = define("K = 3\n@compiled\ndef share(n):\n    return K // n", "other")
    f = define("K = 100\n@compiled\ndef f(n):\n    return share(n - 1) + K // (n - 2)", **other)[
        "f"
    ]
    assert f(4) == 1 + 50
    assert line_of(error_of(f, 1), "other") == 4
    assert (line_of(error_of(f, 2), "other"), line_of(error_of(f, 2))) == (None, 4)
    other["K"] = 9
    assert f(4) == 3 + 50


def check_an_inner_function_compiles_and_its_error_is_reported_in_its_file():
    @compiled
    def inner(n):
        return 1 // n
        return (
            "no bytecode",
        )  # fmt: skip

    @compiled
    def closure():
        return error

    assert inner(1) == 1
    error = error_of(inner, 0)
    report = error_report(error)
    assert report["message"] == "ZeroDivisionError: division by zero"
    assert report["places"][-1] == ("checks.py", inner.__wrapped__.__code__.co_firstlineno + 2)
    assert "pass it in as an argument" in str(error_of(closure))

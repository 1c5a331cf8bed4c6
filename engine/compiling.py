"""The `@compiled` decorator. The compiler is imported, and so published, only where it is used."""

import sys
from collections.abc import Callable
from types import FunctionType
from typing import TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., object])

# The text of code that is in no file, which is cells and readers' edits, by the path it runs under.
UNSAVED_CODE: dict[str, str] = {}


def compiled(function: Function) -> Function:
    """Run a numeric function as WebAssembly in the browser. Write it as `@compiled`.

    The first call compiles the function, which usually takes some milliseconds. It is compiled
    again only for other types of argument, such as a float in place of an integer, and for an
    integer that is negative or above 2³¹. In your own Python, as in a unit test, the function
    stays as it is. [Fast loops](../compiled.md) is the guide.

    **What the function can use**

    - Integers, floats, booleans and tuples of them, as arguments, variables and results.
    - `array.array`, `bytearray`, and NumPy arrays and their views. They are changed in place, an
      item at a time: `a[i]`, `a[i, j]` or `a[i][j]`. `len(a)` and `a.shape` give their sizes.
    - `if`, `while`, `for`, `break`, `continue`, `return`, `assert` and `raise ValueError("why")`.
    - Loops over a `range`, an array or a tuple, also through `enumerate`, `zip` and `reversed`.
    - Other `@compiled` functions, and `abs`, `min`, `max`, `round`, `int`, `float`, `bool`,
      `divmod` and `pow`.
    - From `math`: the constants, roots, powers, logarithms, rounding and trigonometry, and `hypot`,
      `dist`, `fmod`, `copysign`, `erf`, `gcd`, `isnan` and `isinf`.
    - From `random` or a `Random`: `random`, `uniform`, `randrange`, `randint`, `normalvariate` and
      `expovariate`. A seed gives the same numbers as in plain Python.
    - The module's own numbers, tuples and arrays, as they are at the time of the call.

    Anything else raises an error on the first call, which gives the line and says what to write
    instead. The function never falls back to slow Python.

    **How it differs from plain Python**

    Negative indexes, `//` and `%` work as in Python. `IndexError`, `ZeroDivisionError` and the
    errors of `math` are raised at your line. These things differ:

    - An integer has 64 bits. One that outgrows them raises `OverflowError`.
    - A value that is an integer on one path and a float on another becomes a float, so
      `max(0, -2.5)` gives `0.0`.
    - A variable needs a value on every path to where it is read. Set it before the `if` or the
      loop.
    - `2 ** n` raises `ValueError` for a negative `n`; write `2.0 ** n`. So does a power that would
      be a complex number.
    - An item of a NumPy array is read as a Python number. It does not wrap around, and dividing it
      by zero raises an error.
    - A float's last digit or two may differ for `x ** 2`, `exp`, `tanh`, `hypot` and `dist`, and
      for `/` on integers above 2⁵³.
    """
    if not isinstance(function, FunctionType) or function.__code__.co_name == "<lambda>":
        raise TypeError("write @compiled, with no brackets, on the line above a `def`")
    if sys.platform != "emscripten":
        return function
    from engine.compiler.calls import compile_on_call

    text = UNSAVED_CODE.get(function.__code__.co_filename)
    return cast(Function, compile_on_call(function, text))

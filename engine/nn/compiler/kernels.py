"""Generates the compiler's loops, each a WebAssembly function for matrices of fixed shapes.

Matrices are stored row by row. A function takes the address of its result, and then those of its
operands. It works on two neighbouring entries at once with SIMD, and ends with a single lane if the
width is odd.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from engine.wasm import (
    ADD,
    COPY,
    FLOAT_BYTES,
    INTEGER,
    INTEGER_BYTES,
    MULTIPLY,
    Assembled,
    Assembler,
    advance,
    assign,
    constant,
    integer,
    load,
    load_integer,
    simd,
    store,
)
from engine.wasm_maths import (
    ON_PAIRS,
    above,
    add,
    both,
    divide,
    larger,
    multiply,
    on_pair,
    subtract,
)

from .symbols import Shape

# An operand's number, or a function's name and its arguments: ("tanh", ("add", 0, 1)).
Expression = int | tuple[Any, ...]

ENTRYWISE: dict[str, Callable[..., bytes]] = {
    "add": add,
    "subtract": subtract,
    "multiply": multiply,
    "divide": divide,
    "maximum": larger,
    "above": lambda x, y: both(above(x, y), 1.0),
    "at_least": lambda x, y: both(simd("f64x2.ge", x, y), 1.0),
    "negate": partial(simd, "f64x2.neg"),
    "abs": partial(simd, "f64x2.abs"),
    "sqrt": partial(simd, "f64x2.sqrt"),
    **{name: partial(on_pair, name) for name in ON_PAIRS},
}

# A product works out 4 × 4 entries together. Their sums just fit in the processor's registers.
TILE = 4

_remembered = lru_cache(256)  # Layers of one size share their loops, and so do networks.


def _in_pieces(f: Assembler, length: int, piece: int) -> Iterator[int]:
    """Emit a loop over `length` items, `piece` at a time, with the caller's `for` body inside.

    This yields `piece` inside the emitted loop, and then the remainder, if any, after it. For 11
    items in fours, the body is emitted for 4 in a loop that runs twice, and then for 3.
    """
    whole, rest = divmod(length, piece)
    if whole:
        with f.repeat(whole):
            yield piece
    if rest:
        yield rest


@_remembered
def entrywise(expression: Expression, shape: Shape, operands: tuple[Shape, ...]) -> Assembled:
    """A whole formula, such as 1 / (1 + exp(−(z + b))), in one pass over its operands."""
    if all(each in (shape, (1, 1)) for each in operands):  # No broadcasting: use one long row.
        shape = 1, shape[0] * shape[1]
        operands = tuple((1, 1) if each == (1, 1) else shape for each in operands)
    f = Assembler([INTEGER] * (1 + len(operands)))
    result, *addresses = f.parameters
    widths = {address: width for address, (_, width) in zip(addresses, operands, strict=True)}
    with f.repeat(shape[0]):
        fixed = {at: f.variable(load(at, lanes=1)) for at in addresses if widths[at] == 1}
        column = f.variable(integer(0), INTEGER)
        for lanes in _in_pieces(f, shape[1], 2):
            values = [fixed.get(at) or load(at + column + ADD, 0, lanes) for at in addresses]
            f.write(store(result + column + ADD, _code(expression, values), 0, lanes))
            f.write(advance(column, lanes * FLOAT_BYTES))
        for address, (height, width) in zip(f.parameters, (shape, *operands), strict=True):
            if height > 1:
                f.write(advance(address, width * FLOAT_BYTES))
    return f.finish()


def _code(expression: Expression, values: list[bytes]) -> bytes:
    if isinstance(expression, int):
        return values[expression]
    function, *arguments = expression
    return ENTRYWISE[function](*[_code(each, values) for each in arguments])


@_remembered
def product(shape: Shape, depth: int, is_turned: bool) -> Assembled:
    """left @ right, or left.T @ right. Within a tile, each number loaded serves several sums."""
    height, width = shape
    row_bytes = width * FLOAT_BYTES
    # Strides through `left`, in bytes: to the next row of the result, and to the next term of a
    # sum.
    down, along = (n * FLOAT_BYTES for n in ((1, height) if is_turned else (depth, 1)))
    f = Assembler([INTEGER] * 3)
    result, left, right = f.parameters

    def tile(into: bytes, left_rows: bytes, rows: int, columns: int) -> None:
        pairs = [(start * FLOAT_BYTES, min(2, columns - start)) for start in range(0, columns, 2)]
        sums = [[f.variable(constant(0.0)) for _ in pairs] for _ in range(rows)]
        a, b = f.variable(left_rows, INTEGER), f.variable(right, INTEGER)
        with f.repeat(depth):
            factors = [f.variable(load(b, offset, lanes)) for offset, lanes in pairs]
            for row in range(rows):
                weight = f.variable(load(a, row * down, lanes=1))
                for total, factor in zip(sums[row], factors, strict=True):
                    f.write(assign(total, add(total, multiply(weight, factor))))
            f.write(advance(a, along), advance(b, row_bytes))
        for row in range(rows):
            for total, (offset, lanes) in zip(sums[row], pairs, strict=True):
                f.write(store(into, total, row * row_bytes + offset, lanes))

    for columns in _in_pieces(f, width, TILE):
        into, left_rows = f.variable(result, INTEGER), f.variable(left, INTEGER)
        for rows in _in_pieces(f, height, TILE):
            tile(into, left_rows, rows, columns)
            f.write(advance(into, rows * row_bytes), advance(left_rows, rows * down))
        f.write(advance(result, columns * FLOAT_BYTES), advance(right, columns * FLOAT_BYTES))
    return f.finish()


@_remembered
def down_columns(function: str, shape: Shape) -> Assembled:
    """Each column's sum, or its maximum."""
    height, width = shape
    f = Assembler([INTEGER] * 2)
    result, source = f.parameters
    for lanes in _in_pieces(f, width, 2):
        at, so_far = f.variable(source, INTEGER), f.variable(load(source, 0, lanes))
        if height > 1:
            with f.repeat(height - 1):
                f.write(advance(at, width * FLOAT_BYTES))
                f.write(assign(so_far, ENTRYWISE[function](so_far, load(at, 0, lanes))))
        f.write(store(result, so_far, 0, lanes))
        f.write(advance(result, lanes * FLOAT_BYTES), advance(source, lanes * FLOAT_BYTES))
    return f.finish()


@_remembered
def transpose(shape: Shape) -> Assembled:
    """Transpose a matrix. `shape` is the shape of the result."""
    height, width = shape
    f = Assembler([INTEGER] * 2)
    result, source = f.parameters
    with f.repeat(height):
        at = f.variable(source, INTEGER)
        with f.repeat(width):
            f.write(store(result, load(at, lanes=1), lanes=1))
            f.write(advance(result, FLOAT_BYTES), advance(at, height * FLOAT_BYTES))
        f.write(advance(source, FLOAT_BYTES))
    return f.finish()


@_remembered
def pick_rows(shape: Shape) -> Assembled:
    """Gather a batch: copy the rows of a table whose indexes are in a list of integers."""
    height, width = shape
    row_bytes = integer(width * FLOAT_BYTES)
    f = Assembler([INTEGER] * 3)
    result, table, order = f.parameters
    with f.repeat(height):
        row = table + load_integer(order) + row_bytes + MULTIPLY + ADD
        f.write(result, row, row_bytes, COPY)
        f.write(advance(result, width * FLOAT_BYTES), advance(order, INTEGER_BYTES))
    return f.finish()

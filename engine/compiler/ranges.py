"""Learns an integer's range from the tests and loops around it, so that fewer checks are needed."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from .values import HIGHEST, INT, LOWEST, NONE, Value

Variables = dict[str, Value]

# For each comparison: whether its left side is the smaller one, and by how much at least.
_ORDERS = {ast.Lt: (True, 1), ast.LtE: (True, 0), ast.Gt: (False, 1), ast.GtE: (False, 0)}
# To take this many steps, at a billion a second, a loop would have to run for two years.
_MOST_STEPS = 2**56


def given_that(test: ast.expr, holds: bool, variables: Variables) -> Variables:
    """The variables, for code that runs only if `test` came out as `holds`."""
    variables = dict(variables)
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return given_that(operand, not holds, variables)
        case ast.BoolOp(operator, operands) if isinstance(operator, ast.And) == holds:
            for each in operands:
                variables = given_that(each, holds, variables)
        case ast.Compare(first, operators, others) if holds or len(operators) == 1:
            for left, comparison, right in zip([first, *others], operators, others, strict=False):
                if order := _ORDERS.get(type(comparison)):
                    small, large = (left, right) if order[0] == holds else (right, left)
                    _keep_apart(small, large, order[1] if holds else 1 - order[1], variables)
    return variables


def _keep_apart(small: ast.expr, large: ast.expr, gap: int, variables: Variables) -> None:
    a, b = _range_of(small, variables), _range_of(large, variables)
    if a.kind == b.kind == INT and a.low + gap <= b.high:
        if isinstance(small, ast.Name):
            variables[small.id] = a._replace(high=min(a.high, b.high - gap))
        if isinstance(large, ast.Name):
            variables[large.id] = b._replace(low=max(b.low, a.low + gap))


def _range_of(node: ast.expr, variables: Variables) -> Value:
    if isinstance(node, ast.Constant) and type(node.value) is int:
        return Value(INT, b"", node.value, node.value)
    return variables.get(node.id, NONE) if isinstance(node, ast.Name) else NONE


def step_of(node: ast.AST) -> int | None:
    """What a statement adds to its variable, if it is like `n += 1` or `n -= 2`."""
    match node:
        case ast.AugAssign(ast.Name(), ast.Add() | ast.Sub() as sign, ast.Constant(int(size))):
            return size * (1 if isinstance(sign, ast.Add) else -1)
    return None


def counted(start: Value, steps: Sequence[int | None]) -> Value | None:
    """The range of a variable that a loop changes only by `steps`, if it can never overflow."""
    sizes = [each for each in steps if each is not None]
    if start.kind != INT or len(sizes) < len(steps):
        return None
    low, high = start.low + _MOST_STEPS * min(0, *sizes), start.high + _MOST_STEPS * max(0, *sizes)
    return start._replace(low=low, high=high) if low >= LOWEST and high <= HIGHEST else None

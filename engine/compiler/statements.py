"""Translates a function's statements."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial
from typing import Any

from engine import wasm

from . import routines, sequences
from .arithmetic import binary, truth
from .expressions import Whole, unsupported
from .pairs import write_pairs
from .paths import Findings, Meeting, Paths
from .ranges import counted, given_that, step_of
from .sequences import MOST_UNROLLED
from .source import Source, raise_at
from .values import (
    BOOL,
    INT,
    NONE,
    NUMBERS,
    TUPLE,
    CompileError,
    Value,
    common,
    constant,
    converted,
    numbers_in,
    tuple_of,
    unbounded,
    with_code,
    with_numbers,
)
from .writer import BLOCK, END, JUMP_IF, LOOP, RETURN, TRAP, op


class Statements(Paths):
    def __init__(
        self, program: Whole, source: Source, arguments: Sequence[Value], findings: Findings
    ) -> None:
        super().__init__(program, source, arguments, findings)
        self._arguments = arguments
        # For each unrolled loop around this point, which of its rounds is being written.
        self._rounds: tuple[int, ...] = ()
        self._copies = 1  # how many times those loops write this point in all
        # Variables that an enclosing loop changes only as in `n += 1`, so they cannot overflow.
        self._counters: dict[str, Value] = {}

    def translate(self) -> wasm.Assembled:
        f, tree = self.f, self.source.tree
        given = with_code(tuple_of(*self._arguments), iter(f.parameters)).parts
        for name, value in zip(self.source.code.co_varnames, given, strict=False):
            self._set(name, with_numbers(value, f.held))  # A stride that is known is a constant.
        try:
            self._run(tree.body)
            if self._is_reached:
                f.line = tree.body[-1].lineno
                self._return(NONE)
        except (CompileError, NameError, OverflowError) as error:
            if hasattr(error, "is_placed") or f.path == routines.PATH:
                raise
            vars(error)["is_placed"] = True
            raise_at(f.path, f.line, error)
        f.write(TRAP)
        f.write_first(self.prologue)
        self._findings.result = self._findings.result or NONE
        f.result_types = [NUMBERS[each.kind] for each in numbers_in(self._findings.result)]
        return f.finish()

    def _run(self, body: list[ast.stmt]) -> None:
        for node in body:
            if self._is_reached:
                self.f.line = node.lineno
                self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        f = self.f
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if value:
                    self._set(name, self.value(value))
            case ast.Assign(targets, value):
                result = f.copy(self.value(value))
                for target in targets:
                    self._assign(target, result)
            case ast.AugAssign(ast.Name(name)) if name in self._counters:
                moved = op("i.add", self.variables[name], step_of(node) or 0)
                self._set(name, self._counters[name]._replace(code=moved))
            case ast.AugAssign(ast.Name(name) as target, operator, value):
                self._set(
                    name, binary(f, type(operator).__name__, self.value(target), self.value(value))
                )
            case ast.AugAssign(target, operator, value):
                place = self._place(target)
                before = sequences.load(f, place)
                sequences.store(
                    f, place, binary(f, type(operator).__name__, before, self.value(value))
                )
            case ast.If():
                self._if(node)
            case ast.For():
                self._for(node, self._items(node.iter))
            case ast.While():
                self._loop(node, None)
            case ast.Break() | ast.Continue():
                points = ["after"] if isinstance(node, ast.Break) else ["next", "top"]
                self._jump(next(each for each in self._blocks[::-1] if each and each[1] in points))
            case ast.Return(value):
                self._return(self.value(value) if value else NONE)
            case ast.Raise():
                f.fail(*self._exception(node))
                self._is_reached = False
            case ast.Assert(test, message):
                f.fail_if(op("not", truth(self.value(test))), AssertionError, _text(message))
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(value):
                self.value(value)
            case _:
                raise unsupported(node)

    def _assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self._set(target.id, value)
        elif isinstance(target, ast.Tuple | ast.List):
            count = len(target.elts)
            if value.kind != TUPLE:
                found, message = sequences.length(value), f"expected {count} values, but got {{}}"
                self.f.fail_if(op("i.ne", found, count), ValueError, message, found)
                item = sequences.items_of(self.f, value).item
                value = tuple_of(*[item(constant(at)) for at in range(count)])
            if len(value.parts) != count:
                raise CompileError(f"there are {count} names here, for {len(value.parts)} values")
            for each, part in zip(target.elts, value.parts, strict=True):
                self._assign(each, part)
        else:
            sequences.store(self.f, self._place(target), value)

    def _place(self, target: ast.expr) -> Value:
        if not isinstance(target, ast.Subscript):
            raise CompileError("compiled code can set only names and items of arrays")
        sequence = self.value(target.value)
        if sequence.kind == TUPLE:
            raise CompileError("a tuple cannot be changed; pass in an array")
        return sequences.place(self.f, sequence, self.value(target.slice))

    def _return(self, value: Value) -> None:
        before = self._findings.result
        like = common(before or value, value)
        if not like and before == Value(BOOL) and not self.program.is_settled:
            like = common(value, value)  # That boolean may be the guess for a recursive call.
        if not like:
            raise CompileError(
                f"the function gives {value.kind} here, unlike elsewhere; "
                "end every path with a `return` of the same kind"
            )
        self._findings.result = like = unbounded(like)
        self.program.is_settled &= before in (None, like)
        self.f.write(*[each.code for each in numbers_in(converted(value, like))], RETURN)
        self._is_reached = False

    def _exception(self, node: ast.Raise) -> tuple[type[BaseException], str]:
        call = node.exc if isinstance(node.exc, ast.Call) else None
        kind: Any = node.exc and self.known(call.func if call else node.exc)
        is_exception = isinstance(kind, type) and issubclass(kind, BaseException)
        if not is_exception or (call and (call.args[1:] or call.keywords)):
            raise CompileError('compiled code raises only like this: raise ValueError("why")')
        return kind, _text(call.args[0] if call and call.args else None)

    def _if(self, node: ast.If) -> None:
        before, after = self.variables, (node, "joined", self._rounds)
        self.f.write(BLOCK, BLOCK)
        self._blocks += after, None
        self._leave_unless(node.test, blocks=0)
        self._run(node.body)
        self._jump(after)
        self.f.write(END)
        self._blocks.pop()
        self.variables, self._is_reached = given_that(node.test, False, before), True
        self._run(node.orelse)
        self._close(after)

    def _leave_unless(self, test: ast.expr, blocks: int) -> None:
        """Leave the innermost block, and `blocks` more, as soon as a part of `test` fails."""
        if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And):
            for each in test.values:
                self._leave_unless(each, blocks)
        else:
            self.f.write(op("not", truth(self.value(test))), JUMP_IF, wasm.unsigned(blocks))
            self.variables = given_that(test, True, self.variables)

    def _for(self, node: ast.For, items: sequences.Items) -> None:
        count, lines = items.total.low, (node.end_lineno or 0) - node.lineno or 1
        if count == items.total.high and 0 < count * self._copies * lines <= MOST_UNROLLED:
            self._unroll(node, items)
        else:
            self._loop(node, items)

    def _unroll(self, node: ast.For, items: sequences.Items) -> None:
        """Write the body once for each item, such as each of a cell's neighbours on a grid."""
        f, rounds, copies, names = self.f, self._rounds, self._copies, set(self.variables)
        f.write(BLOCK)
        self._blocks.append((node, "after", rounds))
        self._copies *= items.total.low
        for at in range(items.total.low):
            if not self._is_reached:
                break
            self._rounds, f.line = (*rounds, at), node.lineno
            self._round(node, items.item(constant(at)))
        self._rounds, self._copies = rounds, copies
        # As after any loop, so that what compiles does not depend on a loop's length.
        self.variables = {name: each for name, each in self.variables.items() if name in names}
        self._end_loop(node)

    def _loop(self, node: ast.For | ast.While, items: sequences.Items | None) -> None:
        f, top, after = self.f, (node, "top", self._rounds), (node, "after", self._rounds)
        if items:
            position, step, stop, is_done, item = sequences.counter_for(f, items)
        counters = self._counters
        self._enter_loop(node, top)
        at_top = dict(self.variables)
        if isinstance(node, ast.For) and stop and step.low == step.high == 1:
            write_pairs(self, node, position, stop)
            f.line = node.lineno
        # The middle block is left when the loop runs out, which leads to its `else`.
        f.write(BLOCK, BLOCK, LOOP)
        self._blocks += after, None, top
        if isinstance(node, ast.For):
            f.write(is_done, JUMP_IF, b"\1")
            self._round(node, item(position))
            f.assign(position, Value(INT, op("i.add", position, step)))
        else:
            self._leave_unless(node.test, blocks=1)
            self._run(node.body)
        self._jump(top)
        f.write(END, END)
        del self._blocks[-2:]
        is_endless = isinstance(node, ast.While) and getattr(node.test, "value", 0) in (True,)
        self.variables, self._is_reached, self._counters = at_top, not is_endless, counters
        self._end_loop(node)

    def _round(self, node: ast.For, item: Value) -> None:
        onward = node, "next", self._rounds
        self._assign(node.target, item)
        self.f.write(BLOCK)
        self._blocks.append(onward)
        self._run(node.body)
        self._close(onward)

    def _enter_loop(self, node: ast.For | ast.While, top: Meeting) -> None:
        """Give each variable that the loop sets a range that holds in every round."""
        counters = dict(self._counters)
        for name, steps in self.source.assigned_in(node).items():
            if before := self.variables.get(name):
                if counter := counters.get(name) or counted(before, steps):
                    counters[name] = counter
                self.variables[name] = counter or unbounded(before)
        self._arrive(top)
        self._go_on_from(top)
        self._counters = {name: each for name, each in counters.items() if self._is_integer(name)}

    def _is_integer(self, name: str) -> bool:
        return self.variables.get(name, NONE).kind == INT

    def _end_loop(self, node: ast.For | ast.While) -> None:
        self._blocks[-1] = None  # A `break` in the `else` belongs to the loop outside.
        self._run(node.orelse)
        self._close((node, "after", self._rounds))

    def _items(self, node: ast.expr) -> sequences.Items:
        if isinstance(node, ast.Call) and (loop := sequences.LOOPS.get(self.known(node.func))):
            write, looped = loop
            inner = map(self._items, node.args[:looped])
            return self.apply(node, partial(write, self.f), *inner)
        return sequences.items_of(self.f, self.value(node))


def _text(message: ast.expr | None) -> str:
    if message is None:
        return ""
    if not isinstance(message, ast.Constant):
        raise CompileError("compiled code cannot build a message; write it as plain text")
    return str(message.value)

"""Turns a recorded formula into a module: where each result is stored, and the order of the loops.

The module's function is `run(table, times)`. The table lists the addresses of blocks of memory:
scratch space, the formula's constants, each input and each output.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from engine import wasm, wasm_maths
from engine.wasm import (
    ADD,
    COPY,
    FLOAT_BYTES,
    INTEGER,
    INTEGER_BYTES,
    Assembled,
    Assembler,
    integer,
)

from . import kernels
from .kernels import Expression
from .symbols import Symbol

WORKSPACE, LITERALS, FIRST_INPUT = range(3)
# The most elementwise operations to fuse into one loop. A very long chain would overflow Python's
# stack.
LONGEST_CHAIN = 8


class Address(NamedTuple):
    block: int
    start: int = 0  # in floats

    def plus(self, floats: int) -> "Address":
        return Address(self.block, self.start + floats)


class Schedule:
    """Builds a module that computes `outputs` from `inputs`, repeating `times` times.

    After each repetition, each input in `carried` is replaced by the value that it maps to, and an
    input that holds the order of the samples advances to the next batch.
    """

    def __init__(
        self, inputs: Sequence[Symbol], outputs: Sequence[Symbol], carried: Mapping[Symbol, Symbol]
    ) -> None:
        self.literals, self.workspace_size = array("d"), 0
        self._functions: dict[Assembled, int] = {}
        self._addresses = {each: Address(block) for block, each in enumerate(inputs, FIRST_INPUT)}
        self._f = f = Assembler([INTEGER] * 2)
        table, times = f.parameters
        first_output = FIRST_INPUT + len(inputs)
        self._blocks = [
            f.variable(wasm.load_integer(table, block * INTEGER_BYTES), INTEGER)
            for block in range(first_output + len(outputs))
        ]
        # A new value waits in the workspace while anything may still read the old one.
        waiting = {old: self._reserve(old.size) for old in carried}
        wanted = [(each, Address(block)) for block, each in enumerate(outputs, first_output)]
        wanted += [(new, waiting[old]) for old, new in carried.items()]
        with f.repeat(times):
            self._work_out(wanted)
            for old, address in waiting.items():
                self._copy(self._addresses[old], address, old.size)
            for block, each in enumerate(inputs, FIRST_INPUT):
                if each.operation == "order":
                    f.write(wasm.advance(self._blocks[block], each.size * INTEGER_BYTES))
        self.module = wasm_maths.module([*self._functions, f.finish()])

    def _work_out(self, wanted: list[tuple[Symbol, Address]]) -> None:
        symbols = _all_behind(symbol for symbol, _ in wanted)
        # Compute results directly into their destinations where possible, to avoid copies.
        homes = dict(wanted)
        for whole in reversed(symbols):
            if whole.operation == "join":
                if whole not in homes:
                    homes[whole] = self._reserve(whole.size)
                homes = dict(_parts(whole, homes[whole])) | homes
        self._merged = _mergeable(symbols) - homes.keys()
        for symbol in symbols:
            if symbol not in self._addresses and symbol not in self._merged:
                self._addresses[symbol] = self._place(symbol, homes.get(symbol))
        self._deliver(wanted)

    def _place(self, symbol: Symbol, home: Address | None) -> Address:
        """Emit the code that computes `symbol`, and return its address: `home`, if possible."""
        if symbol.operation == "window":
            return self._addresses[symbol.operands[0]].plus(symbol.detail)
        if symbol.operation == "literal":
            self.literals.extend(symbol.detail)
            return Address(LITERALS, len(self.literals) - symbol.size)
        home = home or self._reserve(symbol.size)
        if symbol.operation == "join":
            self._deliver(_parts(symbol, home))
        else:
            kernel, operands = self._kernel(symbol)
            addresses = [home, *(self._addresses[each] for each in operands)]
            index = self._functions.setdefault(kernel, len(self._functions))
            self._f.write(*map(self._code, addresses), wasm_maths.call(index))
        return home

    def _kernel(self, symbol: Symbol) -> tuple[Assembled, Sequence[Symbol]]:
        shape, operands = symbol.shape, symbol.operands
        match symbol.operation:
            case "product":
                return kernels.product(shape, operands[1].shape[0], symbol.detail), operands
            case "down_columns":
                return kernels.down_columns(symbol.detail, operands[0].shape), operands
            case "transpose":
                return kernels.transpose(shape), operands
            case "pick_rows":
                return kernels.pick_rows(shape), operands
        leaves: dict[Symbol, int] = {}
        expression = self._expression(symbol, leaves)
        return kernels.entrywise(expression, shape, tuple(x.shape for x in leaves)), list(leaves)

    def _expression(self, symbol: Symbol, leaves: dict[Symbol, int]) -> Expression:
        """Return the fused formula for one entry.

        `leaves` collects the operands read from memory.
        """
        arguments = [
            self._expression(x, leaves) if x in self._merged else leaves.setdefault(x, len(leaves))
            for x in symbol.operands
        ]
        return symbol.detail, *arguments

    def _reserve(self, floats: int) -> Address:
        self.workspace_size += floats
        return Address(WORKSPACE, self.workspace_size - floats)

    def _deliver(self, wanted: Iterable[tuple[Symbol, Address]]) -> None:
        for symbol, address in wanted:
            if self._addresses[symbol] != address:
                self._copy(address, self._addresses[symbol], symbol.size)

    def _copy(self, to: Address, source: Address, floats: int) -> None:
        self._f.write(self._code(to), self._code(source), integer(floats * FLOAT_BYTES), COPY)

    def _code(self, address: Address) -> bytes:
        return self._blocks[address.block] + integer(address.start * FLOAT_BYTES) + ADD


def _all_behind(results: Iterable[Symbol]) -> list[Symbol]:
    """Return `results` and every symbol that they depend on, with operands before their users."""
    found, unvisited = set(), list(results)
    while unvisited:
        if (symbol := unvisited.pop()) not in found:
            found.add(symbol)
            unvisited += symbol.operands
    return sorted(found, key=lambda symbol: symbol.serial)


def _parts(whole: Symbol, address: Address) -> list[tuple[Symbol, Address]]:
    parts = []
    for part in whole.operands:
        parts.append((part, address))
        address = address.plus(part.size)
    return parts


def _mergeable(symbols: Sequence[Symbol]) -> set[Symbol]:
    """Return the elementwise results that can be fused into the loop of their only user."""
    uses = Counter(operand for symbol in symbols for operand in symbol.operands)
    chains: dict[Symbol, int] = {}
    merged = set()
    for symbol in symbols:
        if symbol.operation == "entrywise":
            chains[symbol] = 1
            for x in symbol.operands:
                is_short = chains.get(x, LONGEST_CHAIN) < LONGEST_CHAIN
                if is_short and uses[x] == 1 and x.shape == symbol.shape:
                    merged.add(x)
                    chains[symbol] = max(chains[symbol], chains[x] + 1)
    return merged

"""Turns a `@compiled` function into WebAssembly. Only `engine.compiling` imports this.

In reading order:

    values.py       what the compiler knows of a value: its kind, its range and the code for it
    writer.py       instructions, and the checks that become Python's exceptions
    arithmetic.py   Python's operators, on 64-bit integers and floats
    sequences.py    indexing and looping
    library.py      built-in functions, `math` and `random`
    routines.py     the parts of those that are easier to write in Python, and are compiled too
    ranges.py       narrows integers' ranges, so that fewer checks are needed
    source.py       finds a function's syntax tree, and raises errors at its lines
    expressions.py  translates expressions
    paths.py        follows each variable's kind through branches and loops
    statements.py   translates statements
    pairs.py        runs simple loops two items at a time; the rest works without it
    memory.py       how arguments and results pass between Python and WebAssembly
    program.py      gathers a function and those that it calls into a module, and runs it
    calls.py        picks the program for a call's arguments

engine/wasm.py spells modules as bytes, and engine/wasm_maths.py has exp, log and the like.
"""

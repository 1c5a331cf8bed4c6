"""Turns the engine's own formulas into WebAssembly. Only `MLP.compiled` imports this.

No formula of a network is repeated here. In reading order:

    symbols.py    runs a formula on matrices without numbers, and keeps a record of it
    schedule.py   gives each result a place in memory, and lists the loops that fill them
    kernels.py    writes those loops
    routine.py    has the browser compile a module, and calls it
    passes.py     which formulas are recorded, and when a record can be used again
    packed.py     the storage of a compiled network

engine/wasm.py spells modules as bytes, and engine/wasm_maths.py has exp, log and the like.
"""

"""A small index in the form of Pyodide's, with shared libraries of a few instructions each.

The libraries have the layout that Emscripten gives a SIDE_MODULE, which is described in
https://github.com/WebAssembly/tool-conventions/blob/main/DynamicLinking.md.
"""

import hashlib
import json

from packaging.utils import parse_wheel_filename

from engine import wasm
from engine.wasm import INTEGER, call, integer, unsigned

FOR_BROWSER = "cp314-cp314-pyemscripten_2026_0_wasm32"
_STORE = b"\x36\x02"  # i32.store


def with_table(*files, depends=None, imports=None):
    """Return `files`, each a name and its bytes, with a pyodide-lock.json that lists them."""
    packages = {}
    for file_name, data in files:
        is_wheel = file_name.endswith(".whl")
        name, version = (
            parse_wheel_filename(file_name)[:2] if is_wheel else file_name[:-4].split("-")
        )
        packages[name] = {
            "version": str(version),
            "file_name": file_name,
            "sha256": hashlib.sha256(data).hexdigest(),
            "package_type": "package" if is_wheel else "shared_library",
            "depends": (depends or {}).get(name, []),
            "imports": (imports or {}).get(name, [name] if is_wheel else []),
        }
    table = {"info": {"abi_version": "2026_0"}, "packages": packages}
    return {**dict(files), "pyodide-lock.json": json.dumps(table).encode()}


def library(function, digit, *, after=None, needs=None, search=None):
    """A library with `int FUNCTION(void) { return AFTER() * 10 + DIGIT; }`, or just the digit."""
    code = wasm.Assembler([], [INTEGER])
    code.write(call(0) + integer(10) + wasm.MULTIPLY if after else integer(0))
    code.write(integer(digit), wasm.ADD)
    return _side_module(function, code, {after: 0} if after else {}, needs, search)


def extension(name, function, *, needs, search=None):
    """A Python module whose `n` is what a library's `function` returns."""
    code = wasm.Assembler([], [INTEGER])
    # Zeroed memory holds a PyModuleDef, whose name is at byte 20, and then the text "n".
    definition = code.variable(integer(1) + integer(128) + call(0), INTEGER)
    text = definition + integer(120) + wasm.ADD
    code.write(text, integer(ord("n")), _STORE, b"\0", definition, text, _STORE, unsigned(20))
    module = code.variable(definition + integer(1013) + call(1), INTEGER)
    code.write(module, text, call(3), call(2), module, wasm.ADD)  # Success adds 0.
    imports = {"PyMem_Calloc": 2, "PyModule_Create2": 2, "PyModule_AddIntConstant": 3, function: 0}
    return _side_module(f"PyInit_{name}", code, imports, needs, search)


def _side_module(export, code, imports, needs, search):
    """`imports` gives each function's number of parameters. `search` is a runtime search path."""
    own = code.finish()
    linking = _sized(b"dylink.0") + b"\x01" + _sized(bytes(4))  # It has no data and no table.
    for number, text in {2: needs, 5: search}.items():
        linking += _section(number, [_sized(text.encode())]) if text else b""
    signatures = [wasm.signature([INTEGER] * count, [INTEGER]) for count in imports.values()]
    imported = [_sized(name.encode()) + b"\0" + unsigned(at) for at, name in enumerate(imports)]
    sections = {
        1: [*signatures, own.signature],
        2: [_sized(b"env") + each for each in (*imported, _sized(b"memory") + b"\x02\0\0")],
        3: [unsigned(len(imports))],
        7: [_sized(export.encode()) + b"\0" + unsigned(len(imports))],
        10: [_sized(own.body)],
    }
    start = b"\0asm\x01\0\0\0" + b"\0" + _sized(linking)
    return start + b"".join(_section(*each) for each in sections.items())


def _section(number, items):
    return bytes([number]) + _sized(unsigned(len(items)) + b"".join(items))


def _sized(data):
    return unsigned(len(data)) + data

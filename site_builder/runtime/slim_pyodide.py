"""Pyodide, with a script that puts off what only compiled packages need until one loads.

As published, the script gives each of the WebAssembly's 8,500 exports a variable and an address at
every start. That is half of its text, and a sixth of a start from a snapshot.
"""

import re
import shutil
from functools import cache
from pathlib import Path

from site_builder.runtime import npm
from site_builder.runtime.cache import cached_folder, digest, digest_of_files

LOADER, SCRIPT, WASM = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"

_NOTICE = "// Pyodide's script, changed by Orrery to link compiled packages on first use.\n"
# What theme/js/python calls, besides those that Pyodide names itself.
_OURS = ("_emscripten_stack_get_current", "_emscripten_stack_get_end", "_sbrk", "_uncompress")
_EXPORTS = re.compile(r"var ([\w,]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}")
# A package's own JavaScript may name any export, and now finds it as a global.
_LINK = """var unlinked;function linkMain(){
if(!unlinked)return;var exports=unlinked;unlinked=null;
updateTableMap(0,wasmTable.length);updateGOT(exports);
for(var[name,value]of Object.entries(wasmExports))
globalThis["_"+name]=Module["_"+name]??=value instanceof WebAssembly.Global?value.value>>>0:value}
"""
_CHANGES = {
    "updateGOT(origExports);": "unlinked=origExports;functionsInTableMap=new WeakMap;",
    "async function createWasm(){": f"{_LINK}async function createWasm(){{",
    **{
        start: f"{start}linkMain();"
        for start in (
            "var loadWebAssemblyModule=(binary,flags,libName,localScope,handle)=>{",
            "function __dlsym_js(handle,symbol,symbolIndex){",
        )
    },
    # In brackets, a browser compiles the function as it reads it, and does not read it twice.
    "async function _createPyodideModule(": "export default(async function _createPyodideModule(",
    "}export default _createPyodideModule;": "});",
}


@cache
def _key() -> str:
    return digest(npm.pins_digest(), digest_of_files([Path(__file__)]))


def folder() -> Path:
    def make(entry: Path) -> None:
        stock = npm.package("pyodide")
        for name in (LOADER, WASM):
            shutil.copyfile(stock / name, entry / name)
        script, loader = ((stock / name).read_text("utf-8") for name in (SCRIPT, LOADER))
        (entry / SCRIPT).write_bytes(_slimmed(script, loader).encode())

    return cached_folder(f"pyodide/{_key()}", make)


def _slimmed(script: str, loader: str) -> str:
    before, variables, assignments, after = _EXPORTS.split(script)
    named = {*re.findall(r"\w+", before + after + loader), *_OURS}
    kept = [each for each in assignments.split(";") if named.intersection(_assigned(each))]
    declared = set(variables.split(",")).intersection(n for each in kept for n in _assigned(each))
    function = f"function assignWasmExports(wasmExports){{{';'.join(kept)}}}"
    script = f"{_NOTICE}{before}var {','.join(sorted(declared))};{function}{after}"
    for old, new in _CHANGES.items():
        first, last = script.split(old)  # Fails unless Pyodide has it exactly once.
        script = first + new + last
    return script


def _assigned(statement: str) -> list[str]:
    return re.findall(r"(\w+)=", statement)

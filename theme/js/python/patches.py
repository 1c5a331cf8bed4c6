"""Ships to the browser as `sitecustomize`, and so runs before Pyodide's own start.

That start imports asyncio, and with it ssl, logging and more: a quarter of its time, for an event
loop that figures never use. Empty modules stand in until it is over.
"""

import gc
import sys

_STAND_INS = ("asyncio", "pyodide.webloop")

for _name in _STAND_INS:
    sys.modules[_name] = type(sys)(_name)
vars(sys.modules["pyodide.webloop"])["_initialize_event_loop"] = lambda: None
gc.disable()


def finish() -> None:
    for name in _STAND_INS:
        del sys.modules[name]
    gc.enable()

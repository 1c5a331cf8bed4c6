"""The page's types are the ones in engine/protocol.py. `make lint` holds each side to its own."""

from tests.support import protocol


def test_the_scripts_types_are_written_from_pythons():
    advice = "run: python -m tests.support.protocol"
    assert protocol.SCRIPT.read_text("utf-8") == protocol.script(), advice

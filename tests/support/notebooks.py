"""Small notebooks, as Jupyter saves them."""

import base64
import json
import struct
import zlib


def notebook(*cells, **metadata):
    whole = {"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells}
    return json.dumps(whole, indent=1).encode()


def _cell(kind, source, tags, **more):
    lines = source.splitlines(keepends=True)
    return {"cell_type": kind, "source": lines, "metadata": {"tags": list(tags)}, **more}


def text(source, tags=(), **more):
    return _cell("markdown", source, tags, **more)


def raw(source):
    return _cell("raw", source, ())


def code(source, *outputs, tags=()):
    return _cell("code", source, tags, outputs=outputs, execution_count=1)


def stream(printed, name="stdout"):
    return {"output_type": "stream", "name": name, "text": printed}


def shown(forms, **metadata):
    return {"output_type": "display_data", "data": forms, "metadata": metadata}


def png(width, note=b""):
    """In base64, with `note` among its metadata."""

    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    chunks = [
        chunk(b"IHDR", struct.pack(">IIBBBBB", width, 2, 8, 0, 0, 0, 0)),
        chunk(b"tEXt", b"Author\0" + note),
        chunk(b"IDAT", zlib.compress(bytes(2 * (width + 1)))),
        chunk(b"IEND", b""),
    ]
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + b"".join(chunks)).decode()

"""Serves a site from memory, on loopback. No path of a request ever reaches the disk."""

import contextlib
import json
import threading
import uuid
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote, urlsplit

from site_builder.errors import BuildError
from site_builder.render.assets import FOLDER, SiteFiles, is_named_by_content, media_type
from site_builder.runtime import npm

EVENTS = f"{FOLDER}/preview-events"
SCRIPT = f"{FOLDER}/live-reload.js"
HEARTBEAT_SECONDS = 15
_EMPTY_PAGE = b'<!doctype html><meta charset="utf-8"><title>Preview</title><body></body>'


class PreviewServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.news = threading.Condition()
        self.files: SiteFiles = {}
        self.version = ""
        self.errors = ""

    def show_site(self, files: SiteFiles) -> None:
        with self.news:
            self.files, self.version, self.errors = files, uuid.uuid4().hex, ""
            self.news.notify_all()

    def show_errors(self, errors: str) -> None:
        """The last good site stays, with the errors over it."""
        with self.news:
            self.errors = errors
            self.news.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def do_HEAD(self) -> None:
        self.do_GET()

    def do_GET(self) -> None:
        # Another site can point its own name at this machine, but cannot send ours.
        host = self.headers.get("Host", "").rsplit(":", 1)[0].lower()
        if host not in ("127.0.0.1", "localhost"):
            return self.send_error(HTTPStatus.FORBIDDEN, "Use 127.0.0.1 or localhost")
        address = unquote(urlsplit(self.path).path).removeprefix("/")
        if not address or address.endswith("/"):
            address += "index.html"
        with self.server.news:
            files, version = self.server.files, self.server.version

        if address == EVENTS:
            return self._send_events()
        if address == SCRIPT:
            return self._send(HTTPStatus.OK, address, npm.bundle("page/live_reload.js"))
        if f"{address}/index.html" in files:
            return self._send(HTTPStatus.FOUND, address, b"", Location=f"/{quote(address)}/")
        found = next((each for each in (address, f"{address}.html") if each in files), None)
        address = found or "404.html"
        try:
            body = files[address]() if files else _EMPTY_PAGE
        except (BuildError, OSError) as error:
            self.server.show_errors(str(error))
            found, address, body = None, "404.html", _EMPTY_PAGE
        if address.endswith(".html"):
            script = f'<script src="/{SCRIPT}" data-version="{version}" data-events="/{EVENTS}">'
            start, end, rest = body.rpartition(b"</body>")
            body = start + f"{script}</script>".encode() + end + rest if end else body
        return self._send(HTTPStatus.OK if found else HTTPStatus.NOT_FOUND, address, body)

    def _send(self, status: HTTPStatus, address: str, body: bytes, **headers: str) -> None:
        self.send_response(status)
        headers["Content-Type"] = media_type(address)
        headers["Content-Length"] = str(len(body))
        headers["Cache-Control"] = "max-age=86400" if is_named_by_content(address) else "no-store"
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def _send_events(self) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Connection", "close")
        self.end_headers()
        server, sent = self.server, None
        while self.command == "GET":
            with server.news:
                if sent == (server.version, server.errors):
                    server.news.wait(HEARTBEAT_SECONDS)
                sent = server.version, server.errors
            build = json.dumps({"version": sent[0], "errors": sent[1]})
            self.wfile.write(f"retry: 500\ndata: {build}\n\n".encode())

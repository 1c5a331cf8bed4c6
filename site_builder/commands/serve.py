"""`orrery serve`: builds into memory on each save, and tells open pages to reload."""

import threading
import time
import traceback
from pathlib import Path

import watchfiles

from site_builder.commands.build import check_content_folder, read_and_run, record_package_versions
from site_builder.commands.preview_server import PreviewServer
from site_builder.content.reader import Reader
from site_builder.errors import BuildError, ToolError
from site_builder.progress import report
from site_builder.render.site import render_site
from site_builder.runtime.interpreter import Interpreters

# A save through a temporary file is several changes; this much quiet makes them one.
QUIET_MILLISECONDS = 15


def serve(content: Path, port: int) -> None:
    check_content_folder(content)
    try:
        server = PreviewServer(port)
    except OSError as error:
        raise ToolError(f"cannot listen on port {port} ({error}); try --port 0") from None
    reader = Reader(content, drafts=True)
    interpreters = Interpreters(keep_spare=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    # The first, empty batch comes once the watch is in place, so no save can slip past it.
    batches = watchfiles.watch(
        content,
        watch_filter=lambda _, path: _matters(Path(path), content),
        step=QUIET_MILLISECONDS,
        rust_timeout=200,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    try:
        next(batches)
        _rebuild(reader, interpreters, server)
        print(f"Previewing at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)", flush=True)
        for changes in batches:
            if changes:
                _rebuild(reader, interpreters, server)
    finally:
        interpreters.close()
        server.shutdown()


def _matters(path: Path, content: Path) -> bool:
    parts = path.parts[len(content.parts) :]
    is_hidden = any(part.startswith((".", "#")) or part == "__pycache__" for part in parts)
    return not is_hidden and not path.name.endswith(("~", ".swp", ".tmp"))


def _rebuild(reader: Reader, interpreters: Interpreters, server: PreviewServer) -> None:
    started = time.monotonic()
    try:
        site, runs = read_and_run(reader.read, interpreters, sweeps=False)
        files = render_site(site, runs, preview=True)
        record_package_versions(runs)
    except (BuildError, ToolError, OSError) as error:
        report(str(error))
        server.show_errors(str(error))
    except Exception:  # A fault of ours should not end the author's preview.
        report(traceback.format_exc())
        server.show_errors(traceback.format_exc())
    else:
        server.show_site(files)
        report(f"Built in {time.monotonic() - started:.2f} s")
        if runs:
            interpreters.warm_up()

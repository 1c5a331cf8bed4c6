"""A program that runs a command and passes it lines, and ends all that it started when they stop.

The lines stop however the build ends, even if it is killed. The command could not be trusted to
notice that itself, since it may be stuck where no other thread of its Python can run.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading

import psutil


def supervise(command: list[str]) -> None:
    os.environ["ORRERY_SCRATCH"] = scratch = tempfile.mkdtemp(prefix="orrery-")
    child = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
    os.close(sys.stdout.fileno())
    is_over = threading.Event()

    def pass_lines() -> None:
        assert child.stdin
        with contextlib.suppress(OSError):
            for line in sys.stdin.buffer:
                child.stdin.write(line)
                child.stdin.flush()
        is_over.set()

    def wait_for_child() -> None:
        child.wait()
        is_over.set()

    signal.signal(signal.SIGTERM, lambda *_: is_over.set())
    for work in (pass_lines, wait_for_child):
        threading.Thread(target=work, daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt):
        is_over.wait()
    _end_all(child.pid)
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)  # A thread may still be reading.


def _end_all(first: int) -> None:
    processes = psutil.Process().children(recursive=True)
    if sys.platform != "win32":
        # A process whose parent has gone is still in that parent's group.
        for leader in (first, *(each.pid for each in processes)):
            with contextlib.suppress(OSError):
                os.killpg(leader, signal.SIGKILL)
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
    with contextlib.suppress(psutil.Error):
        psutil.wait_procs(processes[:1], timeout=5)


if __name__ == "__main__":
    supervise(sys.argv[1:])

"""One `grundy pipe`, and its protocol, which internal/front/pipe/doc.go describes.

There is no thread here. A read that waits is woken by the next line of progress, so Python sees an interrupt in time
on every system.
"""

import contextlib
import decimal
import json
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from typing import IO, Any, cast

from ._binary import binary
from ._errors import Error, LimitError

Json = dict[str, Any]
Listener = Callable[[str, Any], None]

_READ_SIZE = 1 << 16
_SECONDS_TO_EXIT = 3
_EXIT_AT_LIMIT = 3

_running: "weakref.WeakSet[Process]" = weakref.WeakSet()
_starting = threading.RLock()  # a fork waits for it, so that no pipe is unknown to the child


class Refused(Exception):
    """The process has answered with an error."""

    def __init__(self, fault: Json) -> None:
        self.fault = fault


class Process:
    """It answers one request at a time. It exits when its input is closed, and so whenever this interpreter does."""

    def __init__(self) -> None:
        self._requests = 0
        with _starting:
            self._child = _start()
            _running.add(self)
        self._finalizer = weakref.finalize(self, _stop, self._child)

    @property
    def is_usable(self) -> bool:
        return self._finalizer.alive and self._child.poll() is None

    def close(self) -> None:
        self._finalizer()

    def ask(self, message: Json, listen: Listener) -> Json:
        """Gives the reply to a request. The listener gets each line that comes before that."""
        self._requests += 1
        try:
            self._send({"id": self._requests, **message})
            kind, value = self._await_answer(listen)
        except BaseException:
            # Whatever the process still says of this request has its number, and is passed over by the next.
            self._send({"op": "stop"})
            raise
        if kind == "error":
            raise Refused(value)
        return value

    def _send(self, message: Json) -> None:
        # The first newline ends any line that an interrupt has left half written.
        unsent = memoryview(f"\n{json.dumps(message, allow_nan=False)}\n".encode())
        with contextlib.suppress(OSError, ValueError):  # if the process has gone, reading says why
            while unsent:
                unsent = unsent[cast(IO[bytes], self._child.stdin).write(unsent) :]

    def _await_answer(self, listen: Listener) -> tuple[str, Json]:
        prefix = b"%d\t" % self._requests
        last_words = []  # what the process has written to its standard error
        for line in self._lines():
            if line.startswith(prefix):
                _, kind, text = line.decode().split("\t")
                if kind in ("reply", "error"):
                    return kind, _parse(text)
                listen(kind, _parse(text))
            elif not line[:1].isdigit():
                last_words.append(line.decode(errors="replace"))
        raise self._death(last_words)

    def _lines(self) -> Iterator[bytes]:
        pieces: list[bytes] = []
        while chunk := cast(IO[bytes], self._child.stdout).read(_READ_SIZE):
            *ends, rest = chunk.split(b"\n")
            for end in ends:
                yield b"".join([*pieces, end])
                pieces = []
            pieces.append(rest)

    def _death(self, last_words: list[str]) -> Error:
        self.close()
        most_lines = 12
        code = self._child.returncode
        kind = LimitError if code == _EXIT_AT_LIMIT else Error
        fix = "ask again, perhaps of a smaller position: a new process will start, with nothing solved"
        return kind(f"Grundy's process ended with the code {code}", fix, notes=last_words[:most_lines])

    def _disown(self) -> None:
        """Leaves the process to the parent of a fork. The child's copy of its input would keep it alive."""
        if self._finalizer.detach():
            _close_pipes(self._child)
            self._child.returncode = 0  # it is not this interpreter's to wait for


def _start() -> "subprocess.Popen[bytes]":
    # In a group of its own it does not get the terminal's Ctrl-C, which is for Python to act on.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    command = binary()
    try:
        return subprocess.Popen(
            [command, "pipe"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,  # Windows passes over this, and has the flags
            creationflags=flags,
        )
    except OSError as fault:
        raise Error(f"{command} cannot be started: {fault.strerror}", "check GRUNDY_BINARY, or install again") from None


def _close_pipes(child: "subprocess.Popen[bytes]") -> None:
    for pipe in (child.stdin, child.stdout):
        cast(IO[bytes], pipe).close()


def _stop(child: "subprocess.Popen[bytes]") -> None:
    _close_pipes(child)
    try:
        child.wait(_SECONDS_TO_EXIT)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:  # int refuses over 4,300 digits
        return json.loads(text, parse_int=lambda digits: int(decimal.Decimal(digits)))


def _after_fork_in_child() -> None:
    _starting.release()
    for process in list(_running):
        process._disown()


if sys.platform != "win32":
    os.register_at_fork(
        before=_starting.acquire, after_in_parent=_starting.release, after_in_child=_after_fork_in_child
    )

"""Shows how far long work has come: in a notebook, on a terminal, or to a function of the user's."""

import html
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

_SECONDS_OF_SILENCE = 0.5  # shorter work shows nothing


@dataclass(frozen=True)
class Progress:
    """How far a request has come."""

    count: int
    unit: str  # what is counted: "position" or "heap"
    memory: int  # bytes
    done: float  # the share, or 0 if that is not known
    text: str  # all of it in words


ProgressOption = bool | Callable[[Progress], object]


class Display:
    """The progress of one request."""

    def __init__(self, option: ProgressOption) -> None:
        self._option = option
        self._began = time.monotonic()
        self._handle: Any = None  # of the notebook's output
        self._width = 0  # of the line on the terminal

    def show(self, progress: Progress) -> None:
        if callable(self._option):
            self._option(progress)
            return
        if not self._option or time.monotonic() - self._began < _SECONDS_OF_SILENCE:
            return
        if _is_notebook():
            self._show_in_notebook(progress)
        elif sys.stderr and sys.stderr.isatty():
            self._show_on_terminal(progress)

    def clear(self) -> None:
        if self._handle:
            self._handle.update({"text/html": "", "text/plain": ""}, raw=True)
        if self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)

    def _show_in_notebook(self, progress: Progress) -> None:
        share = f' value="{progress.done}"' if progress.done else ""
        shown = {"text/html": f"<progress{share}></progress> {html.escape(progress.text)}", "text/plain": progress.text}
        if self._handle:
            self._handle.update(shown, raw=True)
        else:
            self._handle = sys.modules["IPython.display"].display(shown, raw=True, display_id=True)

    def _show_on_terminal(self, progress: Progress) -> None:
        # A line that wraps could not be written over.
        line = "".join(filter(str.isprintable, progress.text))[: shutil.get_terminal_size().columns - 1]
        self._width = max(self._width, len(line))
        print("\r" + line.ljust(self._width), end="", file=sys.stderr, flush=True)


def _is_notebook() -> bool:
    return "IPython.display" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")

"""The exceptions, and how they point at the user's own line."""

import ast
import linecache
import sys
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from types import FrameType, TracebackType


@dataclass(frozen=True)
class Place:
    """A line of a file or of a notebook's cell."""

    file: str
    line: int
    source: str = ""

    def __str__(self) -> str:
        return f"{_display_name(self.file)}, line {self.line}"


class Error(Exception):
    """Anything that Grundy cannot do. `file` and `line` are the user's own, or None."""

    def __init__(self, message: str, fix: str = "", place: Place | None = None, notes: Sequence[str] = ()) -> None:
        super().__init__(message, fix, place, tuple(notes))
        self.message = message
        self.fix = fix
        self.place = place
        self.notes = tuple(notes)
        self.file = place.file if place else None
        self.line = place.line if place else None
        if place:
            self.__traceback__ = _traceback_at(place)

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.message}" if self.place else self.message]
        if self.place and self.place.source:
            lines.append(f"    {self.place.source.strip()}")
        lines += [f"  {note}" for note in self.notes]
        if self.fix:
            lines.append(f"  fix: {self.fix}")
        return "\n".join(lines)


class InputError(Error, ValueError):
    """A mistake in the rules, a position or an argument."""


class CarryError(InputError):
    """Something that the rules use cannot be carried over to Grundy, or does something else there."""


class LimitError(Error):
    """A bound on time, memory or depth was reached. The game can still be used."""


class GrundyWarning(UserWarning):
    """A doubt about what was asked, or a note that it may take long."""


def warn(text: str) -> None:
    """Warns at the nearest line of the caller's that is not this package's."""
    package = str(Path(__file__).parent)
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename.startswith(package):
        frame = frame.f_back
        level += 1
    warnings.warn(text, GrundyWarning, stacklevel=level)


def _display_name(file: str) -> str:
    """Gives "Cell In[3]" for a cell, whose file has a made-up name."""
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    name_of = getattr(getattr(shell, "compile", None), "format_code_name", lambda _: None)
    return " ".join(name_of(file) or [file])


def _traceback_at(place: Place) -> TracebackType | None:
    """Makes a traceback that ends at a line, so that consoles and editors show it as they show any other."""
    statement = ast.parse("raise LookupError")
    line = (place.source or linecache.getline(place.file, place.line)).rstrip().encode()
    for node in ast.walk(statement):  # it spans the whole line, so that no columns are marked
        vars(node).update(lineno=place.line, end_lineno=place.line)
        vars(node).update(col_offset=len(line) - len(line.lstrip()), end_col_offset=len(line))
    try:
        exec(compile(statement, place.file, "exec").replace(co_name="<rules>"), {})  # noqa: S102
    except LookupError as raised:
        return raised.__traceback__ and raised.__traceback__.tb_next
    return None

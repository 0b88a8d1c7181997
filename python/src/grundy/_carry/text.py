"""Lines that remember where they come from, and the body of a function as such lines.

The text is edited in place. ast.unparse would lose the user's lines, and may write what only a newer Python can read.
"""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from .._errors import Place
from .origins import Unfit
from .source import Source, first_line


class Line(NamedTuple):
    text: str
    place: Place | None  # the user's line that it comes from, or that needs it
    is_in_string: bool = False  # it goes on with a string, so its indent must stay


class Need(NamedTuple):
    """Why something is carried over."""

    name: str  # as the user wrote it
    place: Place | None


class Edit(NamedTuple):
    node: ast.expr | ast.stmt
    old: str | None  # what the node's text must be, but for its spaces; None if that is not checked
    new: str


def indented(lines: Iterable[Line]) -> list[Line]:
    return [line if line.is_in_string or not line.text else line._replace(text="    " + line.text) for line in lines]


def body_lines(found: Source, edits: list[Edit]) -> list[Line]:
    """Gives the statements of a function, with no indent."""
    node = found.node
    if isinstance(node, ast.Lambda):
        lines = edited(found, node.body, node.body, edits)
        lines[0] = lines[0]._replace(text=f"return ({lines[0].text}")
        lines[-1] = lines[-1]._replace(text=f"{lines[-1].text})")
        return lines
    first = node.body[0]
    before = found.lines[first.lineno - 1].encode()[: first.col_offset].decode()
    indent = before if before.isspace() else ""  # a body may follow its header on one line
    lines = edited(found, first, node.body[-1], edits)
    return [line if line.is_in_string else line._replace(text=line.text.removeprefix(indent)) for line in lines]


def edited(found: Source, first: ast.stmt | ast.expr, last: ast.stmt | ast.expr, edits: list[Edit]) -> list[Line]:
    """Gives the text from one node to another. Columns count bytes."""
    top = first_line(first)
    bottom = last.end_lineno or top
    rows = {number: found.lines[number - 1].encode() for number in range(top, bottom + 1)}
    rows[bottom] = rows[bottom][: last.end_col_offset]
    for edit in sorted(edits, key=lambda edit: (edit.node.lineno, edit.node.col_offset), reverse=True):
        _apply(rows, edit)
    rows[top] = rows[top][first.col_offset :]
    in_strings = {
        number
        for node in ast.walk(found.node)
        if isinstance(node, ast.Constant | ast.JoinedStr)
        for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)
    }
    return [Line(row.decode(), found.place(n), n in in_strings and n > top) for n, row in sorted(rows.items())]


def _apply(rows: dict[int, bytes], edit: Edit) -> None:
    node = edit.node
    spanned = [rows.pop(number, b"") for number in range(node.lineno, (node.end_lineno or node.lineno) + 1)]
    before, after = spanned[0][: node.col_offset], spanned[-1][node.end_col_offset :]
    whole = b"".join(spanned)
    old = whole[len(before) : len(whole) - len(after)]
    # Before Python 3.12, a name in an f-string of several lines is given a wrong place.
    if edit.old is not None and b"".join(old.split()).replace(b"\\", b"") != edit.old.encode():
        raise Unfit(f"{edit.old} needs another name, and cannot be found in its line", "copy it to a local first")
    rows[node.lineno] = before + edit.new.encode() + after

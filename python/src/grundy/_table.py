"""A table: a list of dicts, which is what pandas takes, that draws itself in a notebook."""

import html
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from ._errors import InputError
from ._picture import Picture, drawn
from ._process import Json
from ._results import OUTCOMES, Reader, Result
from ._rules import Outcome

_MEASURES = ("outcome", "grundy", "smith", "remoteness", "score", "value", "class", "mean", "temperature", "answer")
_FIELDS = (*_MEASURES, "position", "input", "turn", "method", "stops", "atomic_weight")
_PLAIN_FIELDS = {"grundy", "remoteness", "score", "value", "class", "mean", "temperature", "method", "turn"}

_MOST_LISTED = 60  # rows of a list that are shown
_MOST_IN_SEQUENCE, _SEQUENCE_WIDTH = 300, 30
_MOST_IN_GRID = 50  # rows, and columns
_LONGEST_CELL = 80
# Translucent, so that the text can be read on a light page and on a dark one.
_SHADES = {Outcome.LOSS: "rgba(220, 70, 50, 0.35)", Outcome.DRAW: "rgba(128, 128, 128, 0.3)"}


class TableRow(dict[str, Any]):
    """The value of each range under its parameter's name, and then the fields of the JSON. Each is an attribute too."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        key = name if name in self else name.rstrip("_")
        if key not in self and key not in _FIELDS:
            raise AttributeError(f"a row has no field {name}; it has {', '.join(self)}")
        return self.get(key)


class Table(list[TableRow]):
    """The values of many positions. `axes` has the names of the parameters, in their order."""

    def __init__(self, rows: Iterable[TableRow] = (), axes: Sequence[str] = ()) -> None:
        super().__init__(rows)
        self.axes = tuple(axes)
        self._of: str | None = None
        self._ask_again: Callable[[Json], Json] = _no_rows

    def plot(self) -> Picture:
        """Draws one or two ranges, or the thermographs of a few values."""
        return drawn(lambda form: self._ask_again({"draw": form}))

    def text(self, format: Literal["text", "csv", "bfile"] = "text", width: int = 0) -> str:
        """Gives the whole table as the command prints it. A width folds a sequence into rows of so many."""
        if format not in ("text", "csv", "bfile"):
            raise InputError(f"there is no format {format!r}", "choose from text, csv, bfile")
        return str(self._ask_again({"format": format, "width": width}).get("text", ""))

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (list(self), self.axes)  # a copy has no process to ask

    def __repr__(self) -> str:
        rows = [[cell for cell, _ in row] for row in self._as_list()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows) or "(no rows)"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(repr(self))

    def _repr_html_(self) -> str:
        varying = [axis for axis in self.axes if any(row[axis] != self[0][axis] for row in self)]
        are_ints = all(type(row[axis]) is int for axis in varying for row in self)
        if are_ints and len(varying) == 1 and len(self) <= _MOST_IN_SEQUENCE and self._columns():
            return "".join(map(_html, self._as_sequence(varying[0])))
        grid = self._as_grid(*varying) if are_ints and len(varying) == 2 else None
        return _html(grid or self._as_list())

    def _columns(self) -> list[str]:
        names = dict.fromkeys([*_MEASURES, self._of or "outcome"])
        return [name for name in names if any(name in row for row in self[:_MOST_IN_SEQUENCE])]

    def _as_list(self) -> "Cells":
        columns = [*self.axes, *self._columns()]
        cells = [[_cell(row.get(name), row, name == "outcome") for name in columns] for row in self[:_MOST_LISTED]]
        if len(self) > _MOST_LISTED:
            rest = [f"{len(self) - _MOST_LISTED:,} more", *[""] * (len(columns) - 1)]
            cells.append([(text, None) for text in rest])
        return [[(name, None) for name in columns], *cells]

    def _as_sequence(self, axis: str) -> list["Cells"]:
        return [
            [
                [
                    (name, None),
                    *(_cell(row.get(name), row, name == "outcome") for row in self[at : at + _SEQUENCE_WIDTH]),
                ]
                for name in [axis, *self._columns()]
            ]
            for at in range(0, len(self), _SEQUENCE_WIDTH)
        ]

    def _as_grid(self, down: str, across: str) -> "Cells | None":
        rows = {(row[down], row[across]): row for row in self}
        downs, acrosses = (sorted({key[i] for key in rows}) for i in range(2))
        is_sparse = 4 * len(rows) < len(downs) * len(acrosses)
        if max(len(downs), len(acrosses)) > _MOST_IN_GRID or is_sparse:
            return None
        numbers = ("answer", "grundy", "score", "value")
        shown = self._of or next((name for name in numbers if name in self[0]), "outcome")
        grid: Cells = [[(f"{shown}: {down} \\ {across}", None), *((str(y), None) for y in acrosses)]]
        for x in downs:
            line = [rows.get((x, y), TableRow()) for y in acrosses]
            grid.append([(str(x), None), *(_cell(row.get(shown), row, is_shaded=True) for row in line)])
        return grid


Cell = tuple[str, str | None]  # its text and its colour
Cells = list[list[Cell]]


def _no_rows(_: Json) -> Json:
    raise InputError("this table is empty, or is a copy", "ask the game for it again")


def _cell(value: object, row: TableRow, is_shaded: bool) -> Cell:
    if isinstance(value, Result):
        value = value.get("text", value)
    text = value.value if isinstance(value, Outcome) else "" if value is None else str(value)
    text = text if text.isprintable() else repr(text)
    if len(text) > _LONGEST_CELL:
        text = text[:_LONGEST_CELL] + "..."
    return text, _SHADES.get(row.outcome) if is_shaded else None


def _html(cells: Cells) -> str:
    def tag(text: str, shade: str | None) -> str:
        style = f"padding: 2px 5px; text-align: right; background: {shade or 'none'}"
        # A notebook would set text between dollar signs as mathematics, except within code.
        shown = f"<code>{html.escape(text)}</code>" if "$" in text or "\\(" in text else html.escape(text)
        return f'<td style="{style}">{shown}</td>'

    return "<table>" + "".join(f"<tr>{''.join(tag(*cell) for cell in row)}</tr>" for row in cells) + "</table>"


def table_of(
    rows: list[Json], axes: list[str], reader_of: Callable[[Json], Reader], of: str | None, ask: Callable[[Json], Json]
) -> Table:
    """Makes a table of the process's rows. A parameter that has the name of a field gets an underscore after it."""
    taken = {name for row in rows for name in row} - {"point", "set", "positions"}
    table = Table(axes=[axis + "_" * (axis in taken or axis in axes[:i]) for i, axis in enumerate(axes)])
    table._of, table._ask_again = of, ask
    for fields in rows:
        reader = reader_of(fields)
        row = TableRow(zip(table.axes, reader.value(fields["point"]), strict=True))
        if "outcome" in fields:
            row["outcome"] = OUTCOMES[fields["outcome"]]
        result = Result(fields, reader)
        for name in sorted(fields.keys() & taken - {"outcome"}, key=_column_order):
            row[name] = fields[name] if name in _PLAIN_FIELDS else result[name]
        table.append(row)
    return table


def _column_order(name: str) -> tuple[int, str]:
    return _FIELDS.index(name) if name in _FIELDS else len(_FIELDS), name

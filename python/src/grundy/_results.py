"""What comes back. The fields are those of the commands' JSON, as attributes and by key."""

import base64
import html
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from ._errors import InputError
from ._picture import Artist, Picture, drawn
from ._positions import Context
from ._process import Json
from ._rules import Outcome

OUTCOMES = {outcome.value: outcome for outcome in Outcome}
_OTHER_SIDE: dict[str | None, str] = {"left": "right", "right": "left"}


class Reader(NamedTuple):
    """How the positions and values of one reply become Python's."""

    position: Callable[[Any, Context], Any]
    inputs: Callable[[Any], Any]  # what start was given
    value: Callable[[Any], Any]
    context: Context


def _as_it_is(data: Any, *_: object) -> Any:
    return data


def plain_reader(context: Context) -> Reader:
    """Gives the reader of a reply that has no positions."""
    return Reader(_as_it_is, _as_it_is, _as_it_is, context)


class Result(Mapping[str, Any]):
    """A field that its class declares is None where it does not apply. `str` gives what the command would print."""

    def __init__(self, fields: Json, reader: Reader, text: str = "", artist: Artist | None = None) -> None:
        self._fields = fields
        self._reader = reader
        self._text = text
        self._artist = artist
        self._converted: Json = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._converted:
            self._converted[name] = self._convert(name, self._fields[name])
        return self._converted[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name.rstrip("_") in self._fields:  # class_ is the field class
            return self[name.rstrip("_")]
        if any(name in getattr(kind, "__annotations__", ()) for kind in type(self).__mro__):
            return None
        raise AttributeError(f"there is no field {name}; this has {', '.join(self)}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __getstate__(self) -> Json:
        """A copy has all its values, and no process to ask for a plot."""
        return vars(self) | {"_converted": dict(self), "_reader": plain_reader(self._reader.context), "_artist": None}

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self.items())})"

    def __str__(self) -> str:
        return self._text.rstrip("\n") or repr(self)

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        text = f"<pre>{html.escape(str(self))}</pre>"
        return text + image(self.plot().svg) if self._shows_plot() else text

    def _shows_plot(self) -> bool:
        return False

    def plot(self) -> Picture:
        """Draws the thermograph of a value, or the sequence of a period."""
        if self._artist is None:
            raise InputError("this result has no plot", "a partizan value has one, and so do a table and a period")
        return drawn(self._artist)

    def _convert(self, name: str, data: Any) -> Any:
        reader = self._reader
        if name in ("position", "to"):
            return reader.position(data, reader.context)
        if name == "input":
            return reader.inputs(data)
        if name == "outcome":
            return OUTCOMES[data]
        if name in ("point", "expected", "got", "sequence", "exceptions", "positions", "answer"):
            is_formula = isinstance(data, dict) and "status" in data
            return Formula(data, reader) if is_formula else reader.value(data)
        if name == "line" and isinstance(data, list):  # that of a place is a number
            return list(self._steps(data))
        if isinstance(data, list):
            return [self._nested(name, item) for item in data]
        return self._nested(name, data)

    def _nested(self, name: str, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if "to" in data:
            return choice(data, self._reader)
        kind = Formula if "scope" in data and "checked" in data else Counterexample if "point" in data else Result
        context = self._reader.context._replace(turn=data.get("turn", self._reader.context.turn))
        return kind(data, self._reader._replace(context=context))

    def _steps(self, line: list[Json]) -> Iterator["Choice"]:
        reader = self._reader
        for move in line:
            step = choice(move, reader)
            reader = step._reader
            yield step


def image(svg: str) -> str:
    """Gives HTML that shows a picture. Within an img, nothing in it can act on the page."""
    return f'<img alt="" src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'


def choice(move: Json, reader: Reader) -> "Choice":
    """The position after a move remembers whose turn it then is."""
    mover = reader.context.turn
    next_mover = mover if move.get("again") else _OTHER_SIDE.get(mover)
    return Choice(move, reader._replace(context=reader.context._replace(turn=next_mover)))


class Valued(Result):
    """What best play brings the player to move."""

    outcome: Outcome | None
    grundy: int | None
    remoteness: int | None
    score: int | None
    smith: Result | None


class Choice(Valued):
    """A move. It has a value, for the player who makes it, only among the `moves` of an answer."""

    to: Any
    label: str | None
    points: int | None
    again: bool | None
    value: str | None  # of what it leaves, in a partizan game
    wins: bool | None
    player: int | None  # in a line of play
    repeats: bool | None


class Form(Result):
    """A partizan value. Its numbers are strings such as "-3/4", which `fractions.Fraction` reads."""

    value: str | None
    class_: str | None
    stops: list[str] | None
    mean: str | None
    temperature: str | None
    thermograph: Result | None
    atomic_weight: str | None
    compare: str | None

    def _shows_plot(self) -> bool:
        return "thermograph" in self._fields and "outcome" not in self._fields and self._artist is not None


class Answer(Valued, Form):
    """A solved position."""

    position: Any
    input: Any
    turn: str | None
    best: list[Choice]
    best_count: int | None
    moves: list[Choice] | None
    line: list[Choice] | None
    explanation: list[str] | None
    genus: Result | None
    answer: Any
    left_best: list[Choice] | None
    right_best: list[Choice] | None
    method: str
    positions: int | None


class Counterexample(Valued):
    """A position on which a guess is wrong."""

    position: Any
    input: Any
    point: tuple[Any, ...]
    of: str | None
    expected: Any
    got: Any
    best: list[Choice] | None


class Formula(Result):
    """What was found about one subject."""

    status: Literal["proved", "checked", "guess", "none"]
    formula: str | None
    code: str | None
    scope: str
    checked: int
    proof: str | None
    obstacle: Result | None
    beyond: Counterexample | None

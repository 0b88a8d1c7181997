"""A position as a request has it, and the positions of its reply."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from ._carry import classes
from ._errors import InputError, LimitError
from ._positions import Context, Returned, ReturnedSum, encode, marked, shaped_like, unmarked
from ._process import Json
from ._results import Choice, Reader, Result, choice
from ._rules import Move, Sum
from ._session import Session
from ._table import TableRow
from ._walk import Arguments

Played = str | int | Iterable[object]


class Located:
    """A position that a method was given.

    Its values go to start, if the rules have one. But one that Grundy has given, as a value or within a move, an
    answer or a row, goes to moves. So does any under `at`, and one with so many values that only moves can take it.
    """

    def __init__(
        self, session: Session, values: Sequence[object], at: bool | None, after: Played | None, turn: str | None
    ) -> None:
        self._session = session
        self._about = session.about
        self._context = Context()
        self._has_start = "start" in self._about
        self.at = self._has_start and (self._are_for_moves(values) if at is None else at)
        self._signature: Json = self._about["start" if self._has_start and not self.at else "moves"]
        self.parts = self._parts_of(values)
        turn = turn or self._context.turn or session.opening.get("turn")
        self.variant: Json = {"turn": turn} if turn and turn != session.opening.get("turn") else {}
        self.fields: Json = {"position": self._words(values), "at": self.at}
        if after is not None:
            self.fields["after"] = self.played(after)

    def _are_for_moves(self, values: Sequence[object]) -> bool:
        if len(values) == 1:
            return self._is_of_moves(values[0])
        start, moves = self._about["start"], self._about["moves"]
        takes_any_count = start["variadic"] or len(start["names"]) == 1  # a lone parameter gathers them
        return not takes_any_count and len(start["names"]) < len(values) == len(moves["names"])

    def _is_of_moves(self, value: object) -> bool:
        if isinstance(value, Returned | Result | TableRow | Move):
            return True
        if isinstance(value, Sum):
            return any(map(self._is_of_moves, value.parts))
        # An instance of the user's class cannot be marked. It is for start only if that says so.
        wanted = self._about["start"]["annotations"]
        return classes.can_be_in_position(type(value)) and type(value).__name__ not in "".join(wanted)

    def _parts_of(self, values: Sequence[object]) -> list[Arguments]:
        """Gives the arguments for each position of a sum."""
        if len(values) != 1:
            return [self._arguments(tuple(values))]
        value = values[0]
        is_whole = isinstance(value, Returned | Result | TableRow | Move)
        if isinstance(value, Result | TableRow | Move):
            value = self._position_in(value)
        if isinstance(value, Returned):
            self._context = value.grundy_context
        if isinstance(value, Sum):
            return [self._arguments((part,), is_whole=True) for part in _flattened(value)]
        return [self._arguments((value,), is_whole)]

    def _position_in(self, holder: Result | TableRow | Move) -> object:
        if isinstance(holder, Move):
            return holder.to
        if isinstance(holder, Result):
            self._context = holder._reader.context
        if "to" not in holder and "position" not in holder:
            raise InputError("that result holds no position", "give an answer, a move, a row or a counterexample")
        return holder["position"] if "position" in holder else holder["to"]

    def _arguments(self, values: Arguments, is_whole: bool = False) -> Arguments:
        """Gathers several values for one parameter, and spreads one tuple over several."""
        values = tuple(map(unmarked, values))
        names, is_variadic = self._signature["names"], self._signature["variadic"]
        if len(names) == 1 and not is_variadic:
            return (values,) if len(values) > 1 else values
        if len(values) != 1 or not isinstance(values[0], tuple | list):
            return values
        must_spread = is_whole or self._signature["required"] > 1 or len(names) == 1
        return tuple(values[0]) if must_spread else values

    def _words(self, values: Sequence[object]) -> list[str]:
        # A built-in game reads its words as the command does: pictures, dates, and digits that are text.
        word_types = (str, int) if "str" in self._signature["annotations"] else (str,)
        is_typed = self._about["built_in"] and not self.at and all(type(value) in word_types for value in values)
        if not values or is_typed and values != ("",):
            return [word for value in values for word in str(value).split()]
        arrays = [encode(list(arguments), self._session.class_name) for arguments in self.parts]
        text = arrays[0] if len(arrays) == 1 else f'{{"sum":[{",".join(arrays)}]}}'
        return [f'{{"position":{text},"input":{text}}}']

    def played(self, after: Played) -> Json:
        if isinstance(after, str | int):
            return {"record": str(after)}
        return {"moves": [self.typed_move(move) for move in after]}

    def typed_move(self, move: object) -> str:
        """A move is its label, its number, a move that Grundy or the rules gave, or the position that it leads to."""
        if isinstance(move, Result | Move) and getattr(move, "label", None):
            return str(move.label)
        if isinstance(move, str | int) and not isinstance(move, Returned):
            return str(move)
        target = Located(self._session, [move], at=True, after=None, turn=None)
        return f"to {target.fields['position'][0]}"

    def ask(self, op: str, request: Json, timeout: float | None = None) -> Json:
        """Asks about the position, and holds the rules against the user's functions near it."""
        session = self._session
        with session.lock:
            variant = session.open(self.variant)
            if self._about["sets_up"]:
                self._enter_setup(variant)
            reply = session.ask(op, self.fields | request, self.variant, timeout)
            session.last_setup, session.set_up = self._context.setup, variant
            self.compare()
            return reply

    def compare(self, now: bool = False) -> None:
        self._session.compare(lambda: self.parts, self._has_start and not self.at, now)

    def _enter_setup(self, variant: str) -> None:
        """A position of moves means something only with the globals of its own call of start."""
        session = self._session
        setup = (self._context.setup or session.last_setup) if self.at else json.dumps(self.fields["position"])
        if setup is None:
            raise InputError("start sets up this game, and has not been called", "first solve a position through start")
        self._context = self._context._replace(setup=setup)
        if self.at and (setup, variant) != (session.last_setup, session.set_up):
            session.ask("moves", {"position": json.loads(setup)}, self.variant)

    def reader(self, response: Json) -> Reader:
        is_direct = self.at or not self._has_start
        example = self.parts[0] if is_direct and self.parts else None
        return reader_of(self._session, Context(response.get("turn"), self._context.setup), example)

    def position_of(self, response: Json) -> Any:
        reader = self.reader(response)
        return reader.position(response["position"], reader.context)

    def choices(self, response: Json) -> list[Choice]:
        """Reads a response that lists the legal moves."""
        if not response["listed"]:
            raise LimitError("this position has too many moves to list", "ask solve for the best ones")
        reader = self.reader(response)
        return [choice(move, reader) for move in response["moves"] or ()]


def _flattened(total: Sum) -> list[object]:
    return [leaf for part in total.parts for leaf in (_flattened(part) if isinstance(part, Sum) else [part])]


def reader_of(session: Session, context: Context, example: Arguments | None = None) -> Reader:
    """The example is some arguments of moves, whose lists and sets show where positions have those."""
    about, decode = session.about, session.decoder.value

    def one(data: Any) -> Any:
        arguments = decode(data)
        if example:
            arguments = shaped_like(arguments, example)
        return arguments[0] if about["single"] else arguments

    def position(data: Any, context: Context) -> Any:
        value = ReturnedSum(*map(one, data["sum"])) if isinstance(data, dict) else one(data)
        # Where it could not be taken for anything else, a position is a plain value.
        is_plain = about["single"] and "start" not in about and context == Context() and not isinstance(value, Sum)
        return value if is_plain else marked(value, context)

    def inputs(data: Any) -> Any:
        return ReturnedSum(*decode(data["sum"])) if isinstance(data, dict) else decode(data)

    return Reader(position, inputs, decode, context)

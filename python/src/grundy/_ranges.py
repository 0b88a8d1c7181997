"""Many positions, as a request has them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypedDict

from ._carry.expressions import expression_of
from ._errors import InputError
from ._positions import unmarked
from ._process import Json
from ._session import Session
from ._walk import Arguments

Expression = str | Callable[..., object]
Lengths = int | range | Mapping[str, int | range]

_EXAMPLES = 8  # of listed positions, for the comparison with the user's functions


class RangeOptions(TypedDict, total=False):
    """What may stand beside the ranges."""

    len: Lengths  # of a list or a string, or of each by its name
    alphabet: str  # the letters of a string
    where: Expression  # keeps some of the positions
    over: str | Iterable[object]  # the positions themselves, in place of ranges
    sweep: Mapping[str, range]  # repeats it all for each value of some settings
    of: str  # which value is wanted
    at: bool  # the ranges fill the parameters of moves, even if there is a start
    turn: str
    timeout: float


class Ranges:
    """A range or a list runs through its values. Anything else, such as an int or a tuple, stays as it is."""

    def __init__(self, session: Session, given: Sequence[object], options: RangeOptions) -> None:
        if unknown := options.keys() - RangeOptions.__annotations__.keys():
            raise TypeError(f"there is no keyword argument {min(unknown)!r}")
        self._session = session
        self.timeout = options.get("timeout")
        self.of = options.get("of")
        self.through_start = "start" in session.about and not options.get("at")
        self._signature = session.about["start" if self.through_start else "moves"]
        sweeps = options.get("sweep", {})
        self.names: list[str] = [*self._signature["names"], *sweeps]
        self.star = len(self._signature["names"]) - 1 if self._signature["variadic"] else None  # among the names
        self.variant = self._variant(sweeps, options.get("turn"))
        self.first_settings = [values if isinstance(values, int) else values.start for values in sweeps.values()]
        self._listed: list[object] = []
        self.is_empty = False
        self.fields: Json = {
            "at": bool(options.get("at")),
            "of": self.of or "",
            "alphabet": options.get("alphabet", ""),
            "len": _lengths(options["len"]) if "len" in options else [],
            "where": self.expression(options.get("where", "")),
            **self._positions([_listed(unmarked(value)) for value in given], options.get("over")),
        }

    def _variant(self, sweeps: Mapping[str, range], turn: str | None) -> Json:
        variant: Json = {"turn": turn} if turn else {}
        if not sweeps:
            return variant
        if self._session.rules:
            self._session.rules.refuse_stale(sweeps)
        kept = [setting for setting in self._session.opening["set"] if setting.partition("=")[0] not in sweeps]
        return variant | {"set": kept + [f"{name}={_span(values, 'sweep')}" for name, values in sweeps.items()]}

    def _positions(self, given: list[object], over: str | Iterable[object] | None) -> Json:
        if over is not None and given:
            raise InputError("over gives the positions, so there can be no ranges beside it", "drop one or the other")
        if isinstance(over, str):
            return {"over": over}
        if over is not None:
            self._listed = [unmarked(position) for position in over]
            self.is_empty = not self._listed
            return {"over": self._session.written(self._listed)}
        self.is_empty = any(isinstance(value, range | list) and not value for value in given)
        if not any(isinstance(value, list) or isinstance(value, range) and value.step != 1 for value in given):
            return {"ranges": [self._word(value) for value in given]}
        axes = [value if isinstance(value, range | list) else [value] for value in given]
        if not self.is_empty:
            spread = [tuple(axis[i % len(axis)] for axis in axes) for i in range(_EXAMPLES)]
            self._listed = [point if len(axes) > 1 else point[0] for point in spread]
        if len(axes) == 1:
            return {"over": self._session.written(axes[0])}
        loops = " ".join(f"for _{i} in {self._session.written(axis)}" for i, axis in enumerate(axes))
        return {"over": f"(({', '.join(f'_{i}' for i in range(len(axes)))}) {loops})"}

    def _word(self, value: object) -> str:
        if isinstance(value, range):
            return f"{value.start}..{value.stop - 1}"
        return self._session.written(value)

    def expression(self, given: Expression, more_names: Sequence[str] = ()) -> str:
        if isinstance(given, str):
            return given
        if not callable(given):
            raise TypeError(f"an expression is a function or a string, not {type(given).__name__}")
        return expression_of(given, self.names, self.star, more_names, self._session.rules)

    def answer(self, given: Expression) -> str:
        """Gives the expression for what a judge prints, which sees the position's values too."""
        return self.expression(given, ("outcome", "grundy", "remoteness", "score"))

    def ask(self, op: str, request: Json, **more: object) -> Json:
        """Asks about the positions, and holds the rules against the user's functions near some of them."""
        if self.is_empty:
            raise InputError("there is no position in the ranges", "widen them")
        session = self._session
        with session.lock:
            reply = session.ask(op, self.fields | request, self.variant, self.timeout, **more)
            session.compare(self.examples, self.through_start)
            return reply

    def examples(self) -> list[Arguments]:
        """Gives the arguments for a few of the positions."""
        if self._listed:
            is_single = len(self._signature["names"]) == 1 and not self._signature["variadic"]
            some = self._listed[:: len(self._listed) // _EXAMPLES + 1]
            return [tuple(p) if isinstance(p, tuple | list) and not is_single else (p,) for p in some]
        try:
            reply = self._session.ask("examples", self.fields | {"of": ""}, self.variant)
        except InputError:  # a partizan game is studied only with a player to move
            if self.variant.get("turn") or not (self._session.rules and "left" in self._session.rules.parts):
                return []
            reply = self._session.ask("examples", self.fields | {"of": ""}, self.variant | {"turn": "left"})
        return [self._session.decoder.value(example) for example in reply["response"]["examples"]]


def _listed(value: object) -> object:
    """Reads an iterator, or the like of a column of pandas', into a list."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, Iterator) else value


def _span(values: int | range, option: str) -> str:
    if isinstance(values, int):
        return str(values)
    if not isinstance(values, range) or values.step != 1 or not values:
        raise InputError(f"{option} takes a range with a step of 1, not {values!r}", "write it as in range(1, 5)")
    return f"{values.start}..{values.stop - 1}"


def _lengths(lengths: Lengths) -> list[str]:
    if isinstance(lengths, Mapping):
        return [f"{name}={_span(values, 'len')}" for name, values in lengths.items()]
    return [_span(lengths, "len")]

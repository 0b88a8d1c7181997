"""The methods of Game that are about many positions."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from ._arguments import reader_of
from ._carry.expressions import constant
from ._errors import InputError
from ._findings import Pattern, Period, Periodic, Verdict
from ._guesses import Guesses
from ._picture import Picture, drawn
from ._positions import Context
from ._process import Json
from ._ranges import Expression, RangeOptions, Ranges
from ._results import Reader, Result
from ._session import Session, nanoseconds
from ._table import Table, table_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path = str | os.PathLike[str]

_HEAPS = [(n,) for n in (5, 12, 23, 40)]  # where a heap game is held against the user's functions


def whole_path(path: Path | None) -> str:
    """The process stays in the folder in which it was started."""
    return os.path.abspath(path) if path else ""


class Studies:
    """Ranges are given as a position is, but any value may be a `range` or a list. See `RangeOptions` for the rest."""

    _session: Session

    def _reader(self, fields: Json) -> Reader:
        """Gives that of a row, or of another response that may have a position."""
        has_setup = self._session.about["sets_up"] and "input" in fields
        setup = json.dumps([json.dumps({"position": [], "input": fields["input"]})]) if has_setup else None
        return reader_of(self._session, Context(fields.get("turn"), setup))

    def table(
        self,
        *ranges: object,
        only: Literal["losing", "winning", "drawn"] | None = None,
        answer: Expression = "",
        **options: "Unpack[RangeOptions]",
    ) -> Table:
        """Solves many positions. The rows are dicts, so `pandas.DataFrame` takes the table as it is."""
        asked = Ranges(self._session, ranges, options)
        if asked.is_empty:
            return Table()
        request = {"only": only or "", "answer": asked.answer(answer)}
        rows: list[Json] = []
        axes = asked.ask("table", request, rows=rows)["response"]["axes"]
        is_alike = not self._session.about["sets_up"] and rows
        shared = self._reader(rows[0]) if is_alike else None
        return table_of(
            rows,
            axes,
            lambda row: shared or self._reader(row),
            asked.of,
            lambda more: asked.ask("table", request | more),
        )

    def plot(self, *ranges: object, **options: "Unpack[RangeOptions]") -> Picture:
        """Draws one or two ranges. It is `table(...).plot()`, without the cost of the rows."""
        asked = Ranges(self._session, ranges, options)
        return drawn(lambda form: asked.ask("table", {"draw": form}))

    def count(self, *ranges: object, **options: "Unpack[RangeOptions]") -> Result:
        """Gives `win`, `loss` and `draw`: how many positions have each outcome. Huge ranges are counted by a proof."""
        reply = Ranges(self._session, ranges, options).ask("count", {})
        return Result(reply["response"]["count"], self._reader({}), reply["text"])

    def pattern(
        self,
        *ranges: object,
        budget: float | None = None,
        using: Mapping[str, Expression] | None = None,
        answer: Expression = "",
        main: bool = False,
        input: str = "",
        counted: bool = False,
        words: Sequence[str] | None = None,
        certificate: Path | None = None,
        **options: "Unpack[RangeOptions]",
    ) -> Pattern:
        """Finds formulas, and proves those that it can. With no ranges, Grundy picks its own."""
        if not main and (input or counted or words):
            raise InputError("input, counted and words shape a whole program", "add main=True")
        asked = Ranges(self._session, ranges, options)
        request = {
            "budget": nanoseconds(budget),
            "using": [f"{name}={asked.expression(feature)}" for name, feature in (using or {}).items()],
            "judge": _judge(input, counted, words, asked.answer(answer)),
            "main": main,
            "certificate": whole_path(certificate),
        }
        reply = asked.ask("pattern", request)
        return Pattern(reply["response"], self._reader({}), reply.get("text", ""))

    def check(
        self,
        *ranges: object,
        losing: Expression | None = None,
        drawn: Expression | None = None,
        grundy: Expression | None = None,
        score: Expression | None = None,
        program: str = "",
        time_limit: float | None = None,
        answer: Expression = "",
        input: str = "",
        counted: bool = False,
        words: Sequence[str] | None = None,
        budget: float | None = None,
        certificate: Path | None = None,
        **options: "Unpack[RangeOptions]",
    ) -> Verdict:
        """Tests guesses, or a contest program's command, against the rules. A guess of one expression may be proved."""
        asked = Ranges(self._session, ranges, options)
        guesses = Guesses(self._session, asked, {"losing": losing, "drawn": drawn, "grundy": grundy, "score": score})
        request: Json = {
            "program": program,
            "time_limit": nanoseconds(time_limit),
            "judge": _judge(input, counted, words, asked.answer(answer)),
            "budget": nanoseconds(budget),
            "certificate": whole_path(certificate),
        }
        reply = asked.ask("check", request | guesses.fields, files=guesses.files)
        guesses.compare()
        response = reply["response"]
        reader = self._reader(response.get("counterexample") or response.get("beyond") or {})
        return Verdict(response, reader, reply["text"])

    def prove(self, *ranges: object, **arguments: Any) -> Verdict:
        """It is `check`, but raises InputError unless the guess is proved: with its counterexample, or the obstacle."""
        verdict = self.check(*ranges, **arguments)
        if verdict.status != "proved":
            raise InputError("the guess is not proved", notes=str(verdict).splitlines())
        return verdict

    def verify(self, certificate: Path, *, at: bool = False) -> Verdict:
        """Checks a proof that `certificate=` has saved against the rules, with the settings that it holds."""
        path = whole_path(certificate)
        variant = {"certificate": path}
        with self._session.lock:
            self._session.forget(variant)  # the file may have been written again
            reply = self._session.ask("verify", {"certificate": path, "at": at}, variant)
        return Verdict(reply["response"], self._reader({}))

    def sample(
        self,
        *ranges: object,
        count: int,
        seed: int = 1,
        answer: Expression = "",
        input: str = "",
        counted: bool = False,
        words: Sequence[str] | None = None,
        **options: "Unpack[RangeOptions]",
    ) -> Result:
        """Draws a judge's tests, as many won as lost. `input` and `answers` are the texts of its two files."""
        asked = Ranges(self._session, ranges, options)
        judge = _judge(input, counted, words, asked.answer(answer))
        response = asked.ask("sample", {"sample": count, "seed": seed, "judge": judge})["response"]
        del response["table"]
        return Result(response, self._reader({})._replace(inputs=str))

    def period(
        self,
        *position: object,
        max: int = 0,
        of: str = "",
        keep_going: bool = False,
        at: bool = False,
        checkpoint: Path | None = None,
        certificate: Path | None = None,
        timeout: float | None = None,
    ) -> Period:
        """Gives a heap game's sequence and its period. Of several numbers, write `...` for the one to follow."""
        request = {
            "position": ["0.." if value is ... else constant("a position", value) for value in position],
            "max": max,
            "of": of,
            "keep_going": keep_going,
            "at": at,
        }
        files = {"checkpoint": whole_path(checkpoint), "certificate": whole_path(certificate)}
        session = self._session
        reply = session.ask("period", request | files, {}, timeout)
        roots = [tuple(n if value is ... else value for value in position or [...]) for (n,) in _HEAPS]
        session.compare(lambda: roots, through_start="start" in session.about and not at)

        def artist(form: str) -> Json:
            return session.ask("period", request | {"draw": form}, {}, timeout)

        return Period(reply["response"], self._reader({}), reply["text"], artist)

    def quotient(self, *, max: int = 0, timeout: float | None = None) -> Periodic:
        """Gives a heap game's misère quotient. If a limit stops the work, `stopped` says so, and the rest is there."""
        reply = self._session.ask("quotient", {"max": max}, {}, timeout)
        self._session.compare(lambda: _HEAPS, through_start=False)
        return Periodic(reply["response"], self._reader({}), reply["text"])


def _judge(template: str, counted: bool, words: Sequence[str] | None, answer: str) -> Json:
    listed = words.split(",") if isinstance(words, str) else words and list(words)
    if listed is not None and not (len(listed) in (2, 3) and len(set(listed)) > 1 and all(listed)):
        raise InputError("words needs one for a win, a loss and perhaps a draw", 'write it as in ("Alice", "Bob")')
    return {"input": template, "counted": counted, "words": listed, "answer": answer}

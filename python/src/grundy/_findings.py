"""The results of studies, of heap games and of graphs."""

import os
from typing import Literal

from ._errors import InputError, warn
from ._picture import Artist, Picture
from ._process import Json
from ._results import Counterexample, Formula, Reader, Result, image

Language = Literal["python", "cpp", "go"]


class Pattern(Result):
    """A formula for each subject that was studied."""

    losing: Formula
    drawn: Formula | None
    grundy: Formula | None
    score: Formula | None
    answer: Formula | None

    def __init__(self, fields: Json, reader: Reader, text: str = "", artist: Artist | None = None) -> None:
        self._emitted = {solution["language"]: solution for solution in fields.pop("emitted")}
        super().__init__(fields, reader, text, artist)

    def emit(self, language: Language = "python") -> str:
        """Gives the formulas as functions to paste or, after `pattern(main=True)`, a whole program."""
        if not self._emitted:
            raise InputError("no formula was found, so there is no code", "try other ranges")
        if language not in self._emitted:
            raise InputError(f"there is no language {language!r}", f"choose from {', '.join(self._emitted)}")
        solution = self._emitted[language]
        if "obstacle" in solution:
            raise InputError(solution["obstacle"]["error"])
        for caveat in solution.get("caveats", ()):
            warn(caveat)
        return str(solution["source"])


class Verdict(Result):
    """The result of a check. It is true if the guess has passed."""

    ok: bool
    status: Literal["proved", "checked", "refuted"]
    scope: str
    checked: int
    counterexample: Counterexample | None  # within the ranges
    beyond: Counterexample | None  # outside them
    proof: str | None
    obstacle: Result | None
    reason: str | None  # why a certificate is refused

    def __bool__(self) -> bool:
        return self.ok


class Periodic(Result):
    """A heap game's sequence or its misère quotient, each with its period once that is found."""

    status: str
    period: int | None
    preperiod: int | None
    saltus: int | None
    stopped: str | None


class Period(Periodic):
    """`sequence` has the values of the heaps, from `first` or 0 on, but at most a million of them."""

    sequence: tuple[int, ...]
    first: int | None


class GameGraph(Result):
    """The positions near one. Each of `nodes` has `moves`, whose `node` is an index."""

    nodes: list[Result]

    def __init__(self, reply: Json, reader: Reader) -> None:
        fields = reply["response"]
        for node, turn in zip(fields["nodes"], fields.pop("turns"), strict=True):
            node.update({"turn": turn} if turn else {})
        super().__init__(fields, reader)
        self.dot: str = reply["text"]
        self.picture = Picture({"svg": reply["svg"]})

    def plot(self) -> Picture:
        return self.picture

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .svg file."""
        self.picture.save(path)

    def _repr_svg_(self) -> str:
        return self.picture.svg

    def _repr_html_(self) -> str:
        return image(self.picture.svg)

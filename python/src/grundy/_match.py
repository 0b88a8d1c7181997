"""A match against the machine, or between any two players."""

import html
import random
from typing import Any, Literal

from ._arguments import Located
from ._errors import InputError
from ._picture import Picture, drawn
from ._process import Json
from ._results import Choice, image

Level = Literal["perfect", "hard", "medium", "easy", "random"]


class Match:
    """Player 0 moves first. In a notebook a match draws its board.

    It keeps only its moves, so any number of matches can share one Game, and all that it has solved.
    """

    def __init__(self, start: Located, level: Level, seed: int | None) -> None:
        if level not in _LAPSES:
            raise InputError(f"there is no level {level!r}", f"choose from {', '.join(_LAPSES)}")
        self._start = start
        self._lapse = _LAPSES[level]
        self._chance = random.Random(seed)
        self._exact: list[str] = []  # the moves so far, each as the process reads it with no doubt
        self._now = start.ask("play", {})["response"]

    @property
    def position(self) -> Any:
        return self._start.position_of(self._after([], {})["response"])

    @property
    def player(self) -> int:
        """Who is to move: 0 or 1."""
        return int(self._now["player"])

    @property
    def over(self) -> bool:
        return "winner" in self._now

    @property
    def winner(self) -> int | None:
        """0 or 1. It is None for a draw, and while play goes on."""
        winner = self._now.get("winner")
        return winner if winner in (0, 1) else None

    @property
    def scores(self) -> tuple[int, ...] | None:
        """Each player's points, in a scoring game."""
        points = self._now.get("scores") or self._now.get("points")
        return tuple(points) if points else None

    @property
    def history(self) -> list[str]:
        """The moves so far, in words."""
        return [turn["text"] for turn in self._now["turns"]]

    @property
    def review(self) -> list[str]:
        """Once the match is over, a sentence for each move that gave something away."""
        return list(self._now.get("review", ()))

    def moves(self) -> list[Choice]:
        """Lists the legal moves."""
        return [] if self.over else self._start.choices(self._after([], {"list": True})["response"])

    def move(self, move: object) -> "Match":
        """Makes a move: its label, its number, one of `moves()`, or the position that it leads to."""
        self._refuse_if_over()
        exact = self._after([self._start.typed_move(move)], {})["response"]["played"][-1]
        return self._replay([*self._exact, exact])

    def reply(self) -> Choice:
        """Has the machine move, and gives that move."""
        self._refuse_if_over()
        request = {"moves": self._exact, "reply": True, "lapse": self._lapse, "seed": self._chance.getrandbits(63) + 1}
        before = self._now
        typed = self._start.ask("play", request)["response"]["moves"][-1]
        index = next((i for i, option in enumerate(before["options"]) if option["key"] == typed), None)
        listed = self.moves() if index is not None else []
        self._replay([*self._exact, typed if index is None else before["options"][index]["move"]])
        if index is not None:
            return listed[index]
        return Choice({"to": self._now["position"]}, self._start.reader(self._after([], {})["response"]))

    def undo(self) -> "Match":
        """Takes back the last move."""
        if not self._exact:
            raise InputError("no move has been made")
        return self._replay(self._exact[:-1])

    def draw(self) -> Picture:
        """Draws the board."""
        request = {"after": self._played([])}
        return drawn(lambda form: self._start.ask("draw", request | {"draw": form}))

    def __repr__(self) -> str:
        return f"{self._now['picture'] or self._now['text']}\n{self._status()}"

    def _repr_html_(self) -> str:
        try:
            return f"{image(self.draw().svg)}<p>{html.escape(self._status())}</p>"
        except InputError:  # the position is too large to draw
            return f"<pre>{html.escape(repr(self))}</pre>"

    def _status(self) -> str:
        if not self.over:
            return f"Player {self.player} is to move."
        return "It is a draw." if self.winner is None else f"Player {self.winner} has won."

    def _refuse_if_over(self) -> None:
        if self.over:
            raise InputError("the match is over", "undo a move, or start another")

    def _played(self, more: list[str]) -> Json:
        """Gives the moves that the match began after, its own, and some more."""
        before: Json = self._start.fields.get("after", {})
        return before | {"moves": [*before.get("moves", ()), *self._exact, *more]}

    def _after(self, more: list[str], request: Json) -> Json:
        return self._start.ask("moves", request | {"after": self._played(more)})

    def _replay(self, exact: list[str]) -> "Match":
        self._now = self._start.ask("play", {"moves": exact})["response"]
        self._exact = exact
        return self


# The chance that the machine does not look for the best move.
_LAPSES = {"perfect": 0.0, "hard": 0.1, "medium": 0.3, "easy": 0.6, "random": 1.0}

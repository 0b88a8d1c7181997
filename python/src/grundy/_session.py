"""An open game: its process, its lock, and its errors at the user's own lines."""

import copy
import dataclasses
import json
import os
import re
import sys
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ._carry import classes
from ._carry.expressions import constant
from ._carry.rules import Carried
from ._compare import Comparison
from ._errors import Error, InputError, LimitError, Place, warn
from ._positions import Decoder
from ._process import Json, Process, Refused
from ._progress import Display, Progress, ProgressOption
from ._walk import Arguments

RULES_FILE, GUESSES_FILE = "rules.py", "guesses.py"  # what the process calls the texts that it is sent

# Some advice is worded for the command line.
_ADVICE = [
    (re.compile(r"(, )?after the game,? ?"), ""),
    (
        re.compile(r"(use|with|and|;) grundy (table|solve|period|quotient)\b( \S+(?= (lists|shows)))?"),
        r"\1 the method \2",
    ),
    (re.compile(r"add the line: scoring = True"), "pass scoring=True to Game, or add that line to a rule file"),
    (re.compile(r"a value or LOW\.\.HIGH"), "a value or a range"),
    (re.compile(r"the names that grundy games lists"), "the names in grundy.games()"),
]


def nanoseconds(seconds: float | None) -> int:
    if seconds is not None and not seconds > 0:
        raise InputError(f"a time cannot be {seconds}", "give a number of seconds above 0, or None")
    most_seconds = 1e9  # more would not fit in 64 bits
    return max(1, round(min(seconds, most_seconds) * 1e9)) if seconds else 0


class Session:
    """The process of one Game. If that has ended, or belongs to the parent of a fork, the next request starts another.

    It may hold the game in several variants, such as one for each player to move. A variant is the fields in which its
    request to open differs.
    """

    def __init__(
        self, opening: Json, rules: Carried | None, timeout: float | None, progress: ProgressOption, compare: bool
    ) -> None:
        self.rules = rules
        self.decoder = Decoder(rules.writer.classes if rules else {})
        self.comparison = Comparison(rules) if rules and compare else None
        self.compares = compare
        self.about: Json = {}
        # If start sets up globals: what it was last given, and the variant that is known to have those globals now.
        self.last_setup: str | None = None
        self.set_up: str | None = None
        self.opening = opening
        self._timeout = timeout
        self._progress = progress
        self._process: Process | None = None
        self._opened: dict[str, int] = {}  # for each variant, how many lines its carried rules had
        self._is_closed = False
        self._is_asking = False
        self._locks: dict[int, threading.RLock] = {}

    @property
    def lock(self) -> "threading.RLock":
        """The child of a fork has its own, since a thread that it lacks may hold the parent's."""
        return self._locks.get(os.getpid()) or self._locks.setdefault(os.getpid(), threading.RLock())

    def close(self) -> None:
        self._is_closed = True
        with self.lock:
            if self._process:
                self._process.close()

    def open(self, variant: Json) -> str:
        """Makes sure that the process has a variant of the game, and gives its name for that."""
        with self.lock:
            self._running()
            name = json.dumps(variant)
            lines = len(self.rules.writer.lines) if self.rules else 0
            if self._opened.get(name) != lines:
                self.about = self.call("open", self.whole_opening() | variant, game=name)["response"]
                self._opened[name] = lines
                self.set_up = None
            return name

    def raise_fault(self) -> None:
        if self.comparison and self.comparison.fault:
            raise copy.copy(self.comparison.fault)  # the first has its traceback

    def whole_opening(self) -> Json:
        return self.opening | ({"rules": self.rules.writer.text} if self.rules else {})

    def forget(self, variant: Json) -> None:
        self._opened.pop(json.dumps(variant), None)

    def ask(self, op: str, request: Json, variant: Json, timeout: float | None = None, **more: Any) -> Json:
        """Asks something of a variant of the game."""
        with self.lock:
            self.raise_fault()
            self.set_up = None  # any request may call start
            return self.call(op, request, game=self.open(variant), timeout=timeout or self._timeout, **more)

    def call(
        self,
        op: str,
        request: Json,
        *,
        game: str = "",
        timeout: float | None = None,
        rows: list[Json] | None = None,
        files: Mapping[str, Carried] | None = None,
    ) -> Json:
        """Sends one request. Any rows that come before the reply are added to a list."""
        display = Display(self._progress)
        files = {**({RULES_FILE: self.rules} if self.rules else {}), **(files or {})}
        notes: list[str] = []

        def listen(kind: str, value: Any) -> None:
            if self._is_closed:
                raise InputError("the game has been closed")
            if kind == "progress":
                display.show(Progress(**value))
            elif kind == "print":
                sys.stderr.write(value)
            elif kind == "rows" and rows is not None:
                rows.extend(value)
            elif value not in notes:
                notes.append(value)
                warn(reworded(value, files))

        with self.lock:
            if self._is_asking:  # the new request would cancel the other, whose answer would then never come
                raise InputError("a game cannot be asked while it is at work", "do not ask from its progress function")
            message = {"op": op, "game": game, "timeout": nanoseconds(timeout), "request": request}
            try:
                self._is_asking = True
                reply = self._running().ask(message, listen)
            except Refused as refusal:
                raise _error(refusal.fault, files) from None
            finally:
                self._is_asking = False
                display.clear()
        if op in ("pattern", "check", "period"):  # these may say which line is in the way of a proof
            reply["text"] = at_users_lines(reply.get("text", ""), files)
            _move_obstacles(reply["response"], files)
        return reply

    def _running(self) -> Process:
        if self._is_closed:
            raise InputError("the game has been closed", "make a new Game")
        if self._process is None or not self._process.is_usable:
            self._opened.clear()
            self._is_asking = False
            self._process = Process()
        return self._process

    def class_name(self, kind: type) -> str:
        """Gives the rules' name for a class of a position. Rules may take a class that they never name."""
        return self.written(kind) if self.rules and classes.is_users(kind) else kind.__name__

    def written(self, value: object) -> str:
        """Gives a value as Python that the rules can read. Carried rules grow by any class that it needs."""
        with self.lock:
            return self.rules.expression(value) if self.rules else constant("a position", value)

    def compare(self, roots: Callable[[], Iterable[Arguments]], through_start: bool, now: bool = False) -> None:
        """Holds the carried rules against the real ones, if it is time to."""
        # Without start, a fresh run of the rules would lack the globals that it sets up.
        can_play = through_start or not self.about["sets_up"]
        with self.lock:
            if self.comparison and can_play and (self.comparison.is_due() or now):
                self.comparison.run(self.trace, list(roots()), through_start, self.about["single"])

    def trace(self, source: str, expression: str) -> list[str]:
        try:
            return list(self.call("trace", {"source": source, "expression": expression})["response"]["items"])
        except LimitError:  # the rules are too large for a trace's own bounds
            return []


def at_users_lines(text: str, files: Mapping[str, Carried]) -> str:
    """Turns each place in a carried file into the user's own."""

    def users(found: re.Match[str]) -> str:
        place = files[found[1]].place(int(found[2])) if found[1] in files else None
        return str(place or found[0])

    return re.sub(r"\b(\w+\.py):(\d+)(?::\d+)?", users, text) if ".py:" in text else text


def _move_obstacles(response: Json, files: Mapping[str, Carried]) -> None:
    """Points each obstacle to a proof at the user's own line."""
    for holder in [response, *response.values()]:
        obstacle = holder.get("obstacle") if isinstance(holder, dict) else None
        if isinstance(obstacle, str):
            holder["obstacle"] = at_users_lines(obstacle, files)
        elif obstacle:
            obstacle["error"] = at_users_lines(obstacle["error"], files)
            where = obstacle.get("place")
            if where and where["file"] in files and (place := files[where["file"]].place(where["line"])):
                obstacle["place"] = {"file": place.file, "line": place.line}


def reworded(text: str, files: Mapping[str, Carried]) -> str:
    for worded, instead in _ADVICE:
        text = worded.sub(instead, text)
    return at_users_lines(text, files)


def _error(fault: Json, files: Mapping[str, Carried]) -> Error:
    place = None
    if where := fault.get("place"):
        place = Place(where["file"], where["line"], fault["source"])
        if place.file in files:
            place = files[place.file].place(place.line)
        elif place.file.startswith("--"):  # an expression that was given for an option
            place = dataclasses.replace(place, file=f"<{place.file[2:]}>")
    notes: Sequence[str] = [reworded(note, files) for note in fault["notes"] or ()]
    kind = {"input": InputError, "limit": LimitError}.get(fault["kind"], Error)
    return kind(reworded(fault["message"], files), reworded(fault.get("fix", ""), files), place, notes)

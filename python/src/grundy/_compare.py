"""Holds carried rules against the user's real functions, on a sample of positions."""

import inspect
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ._carry.rules import SUBJECTS, Carried, place_of
from ._errors import CarryError, warn
from ._walk import Arguments, Function, grundy_walk

Tracer = Callable[[str, str], list[str]]  # runs a module in Grundy, and gives the items of an expression

_FIRST_CALLS, _LATER_CALLS = 200, 40
_ORDER = ("start", "canonical", "instead_of_draw", *SUBJECTS, "result", "moves", "left", "right")
_LONGEST_SHOWN = 300


class Difference(NamedTuple):
    call: str
    in_python: str
    in_grundy: str


class Comparison:
    """It looks at the 1st request, the 2nd, the 4th and so on, which costs a long run of them next to nothing."""

    def __init__(self, rules: Carried) -> None:
        self._rules = rules
        self._requests = 0
        self._is_outdated = False
        self.fault: CarryError | None = None  # once there is one, no answer is given

    def is_due(self) -> bool:
        """Counts a request."""
        self._requests += 1
        return self._requests.bit_count() == 1 and not self._is_outdated

    def run(self, trace: Tracer, roots: Sequence[Arguments], through_start: bool, single: bool) -> None:
        if not roots or self._is_outdated:
            return
        calls = _FIRST_CALLS if self._requests <= 1 else _LATER_CALLS
        difference = _first_difference(self._rules, trace, roots, through_start, single, calls)
        if difference is None:
            return
        # A game keeps the constants and helpers that it was made with, and the user may have changed those since.
        now = _carried_again(self._rules)
        if now is None or _first_difference(now, trace, roots, through_start, single, calls) is None:
            self._is_outdated = True
            warn("what the rules use has changed since this Game was made; it goes on with the rules as they were")
            return
        self.fault = _error(self._rules.parts[difference.call.partition("(")[0]], difference)
        raise self.fault


def _carried_again(rules: Carried) -> Carried | None:
    """Gives None if the functions have come to use something that cannot be carried over."""
    try:
        return Carried(rules.parts, rules.switches)
    except CarryError:
        return None


def _first_difference(
    rules: Carried, trace: Tracer, roots: Sequence[Arguments], through_start: bool, single: bool, calls: int
) -> Difference | None:
    parts = [part for part in _ORDER if part in rules.parts and (through_start or part != "start")]
    written = ", ".join(f"{part!r}: {rules.names[part]}" for part in parts)
    writer = rules.writer.branch()
    walk = f"grundy_walk({{{written}}}, {writer.expression(list(roots))}, {single}, {calls})"
    # Grundy goes first, since it has limits. CPython then goes only as far as Grundy came.
    carried = trace(writer.text + inspect.getsource(grundy_walk), walk)
    real = grundy_walk({part: rules.parts[part] for part in parts}, list(roots), single, calls)
    try:
        for carried_line, real_line in zip(carried, real, strict=False):
            carried_call, in_grundy = carried_line.split("\t")
            call, in_python = real_line.split("\t")
            if call != carried_call:  # each has picked from the first few of a set of many moves
                return None
            if in_python != in_grundy:
                return Difference(call, in_python, in_grundy)
    except (RecursionError, MemoryError):
        pass
    return None


def _error(function: Function, difference: Difference) -> CarryError:
    return CarryError(
        f"{difference.call[:_LONGEST_SHOWN]} gives one thing in Python and another in Grundy",
        "make it depend on its arguments alone: not on the order of a set, on hash or id, or on a cache that is stale;"
        " if the difference does no harm, pass compare=False",
        place_of(function),
        [f"in Python: {difference.in_python[:_LONGEST_SHOWN]}", f"in Grundy: {difference.in_grundy[:_LONGEST_SHOWN]}"],
    )

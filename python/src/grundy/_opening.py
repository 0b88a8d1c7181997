"""Turns what Game is given into a request to open it."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType

from ._carry import rules as carrying
from ._carry.expressions import constant
from ._carry.rules import Carried, Function
from ._errors import InputError
from ._positions import unmarked
from ._process import Json

_BYTES = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12, "ki": 2**10, "mi": 2**20, "gi": 2**30, "ti": 2**40}


def rules_of(
    first: object, more: Sequence[Function], keywords: Mapping[str, Function | None], scoring: bool, has_misere: bool
) -> Carried:
    """Gathers the parts of the rules, and carries them over. A keyword that is None leaves its part out."""
    parts: dict[str, Function | None] = {}
    switches = {"scoring": scoring}
    doc = None
    if callable(first) and not carrying.parts_of(first).keys() & {"moves", "left"}:
        is_one_side = getattr(first, "__name__", "") in ("left", "right") and (
            more or keywords.keys() & {"left", "right"}
        )
        parts[carrying.part_named_by(first) if is_one_side else "moves"] = first
    elif first is not None:
        parts |= carrying.parts_of(first)
        switches = {name: bool(switches.get(name) or getattr(first, name, False)) for name in carrying.SWITCHES}
        doc = first.__doc__ if isinstance(first, ModuleType) else None
    for function in more:
        parts[carrying.part_named_by(function)] = function
    if twice := [part for part in keywords if part in parts and parts[part] in (first, *more)]:
        raise TypeError(f"{twice[0]} is given twice")
    parts |= keywords
    given = {part: function for part, function in parts.items() if function is not None}
    if ("moves" in given) == ("left" in given or "right" in given) or ("left" in given) != ("right" in given):
        raise InputError(
            "a game needs either moves, or both left and right",
            "give a function, a module that has one, the path of a rule file, or a name from grundy.games()",
        )
    is_by_function = "moves" in given and (first is None or given["moves"] is first)
    if is_by_function and carrying.is_written(given["moves"]):
        doc = given["moves"].__doc__
    rules = Carried(given, [name for name, is_on in switches.items() if is_on], doc)
    if is_by_function:
        is_misere_meant = has_misere or "misere" in rules.writer.variables.values()
        carrying.warn_of_forgotten(given["moves"], "result" in parts, is_misere_meant)
    return rules


def name_of(game: str | os.PathLike[str]) -> str:
    """A file gets its whole path, so that it is found again after a change of folder."""
    is_bare_word = isinstance(game, str) and re.fullmatch(r"[\w'-]+", game)
    return str(Path(game).absolute()) if Path(game).is_file() and not is_bare_word else os.fspath(game)


def settings_of(values: Mapping[str, object], rules: Carried | None) -> list[str]:
    if rules:
        rules.refuse_stale(values)
    return [f"{name}={constant(name, unmarked(value))}" for name, value in values.items()]


def limits_of(**limits: int | str | None) -> Json:
    """Takes them by the names of the API's fields."""
    given = {name: _bytes(limit) if isinstance(limit, str) else limit for name, limit in limits.items() if limit}
    if any(limit < 0 for limit in given.values()):
        raise InputError("a limit cannot be negative", "give a number above 0, or None")
    return given


def _bytes(size: str) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?((?:[kmgt]i?)?)b?", size.lower())
    if not found:
        raise InputError(f"{size!r} is not a size", 'give a number of bytes, or text such as "512MiB"')
    return int(float(found[1]) * _BYTES[found[2]])

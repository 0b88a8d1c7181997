"""Says which functions play which part, and writes them as a rule file."""

import ast
import functools
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .. import _rules
from .._errors import CarryError, InputError, Place, warn
from . import functions, origins
from .text import Line, Need
from .writer import Writer

Function = Callable[..., object]

NAMED_PARTS = ("moves", "left", "right", "result", "canonical", "start", "show")
MARKED_PARTS = ("instead_of_draw", "draws_board")  # a rule file has these under a decorator, by any name
SWITCHES = ("misere", "scoring")
SUBJECTS = ("losing", "drawn", "grundy", "score")  # the functions of a file of guesses


class Carried:
    """Some functions as they were at one moment, and the file that does the same."""

    def __init__(
        self,
        parts: Mapping[str, Function],
        switches: Iterable[str] = (),
        doc: str | None = None,
        classes: Iterable[type] = (),
    ) -> None:
        """The classes are defined even if no function names them."""
        self.parts = dict(parts)
        self.switches = tuple(switches)
        is_guess = not self.parts.keys().isdisjoint(SUBJECTS)
        reserved = SUBJECTS if is_guess else NAMED_PARTS + MARKED_PARTS + SWITCHES
        writer = self.writer = Writer(reserved, map(_package_of, self.parts.values()))
        if doc:
            writer.add(repr(inspect.cleandoc(doc)))
        writer.add(*(f"{switch} = True" for switch in self.switches))
        for kind in list(classes):
            self.expression(kind)
        self.names = {part: self._add_part(part, function) for part, function in self.parts.items()}
        writer.finish()

    def _add_part(self, part: str, function: Function) -> str:
        """Gives the file's name for it."""
        writer = self.writer
        if not callable(function):
            raise TypeError(f"{part} must be a function, not {type(function).__name__}")
        need = Need(getattr(function, "__name__", part).replace("<lambda>", part), place_of(function))
        name = writer.fresh(f"{part}_function") if part in MARKED_PARTS + SUBJECTS else part
        if part in MARKED_PARTS and part not in getattr(function, functions.MARKS, ()):
            mark = getattr(_rules, part)
            writer.later(need, lambda: writer.add("", f"@{writer.defined(mark)}", *self._definition(name, function)))
        elif functions.is_function(function) and not writer.known_name(function):
            writer.give_name(function, name)
            writer.later(need, lambda: writer.defined(function))
        else:
            writer.later(need, lambda: writer.add("", *self._definition(name, function)))
        return name

    def _definition(self, name: str, function: Function) -> list[Line]:
        return functions.definition(self.writer, name, function)

    def expression(self, value: object) -> str:
        """Writes a value in the file's terms. The file grows if it lacks a class of that."""
        return self.writer.expression(value)

    def place(self, line: int) -> Place | None:
        """Gives the user's line for one of the file's."""
        lines = self.writer.lines
        return lines[line - 1].place if line <= len(lines) else None

    def refuse_stale(self, settings: Iterable[str]) -> None:
        """Fails if another constant was worked out from a setting. That has its value already, and would not follow."""
        for setting in settings:
            self._refuse_stale(setting)

    def _refuse_stale(self, setting: str) -> None:
        variables = self.writer.variables
        for other, name in variables.items():
            if name == setting and other != setting:
                raise CarryError(f"the rules use two variables named {setting}", "use only one, or rename one")
        in_use = {*variables.values(), *(getattr(found.node, "name", "") for found in self.writer.sources)}
        for found in self.writer.sources:
            for statement in found.tree.body:
                if derived := _derived_from(statement, setting) & in_use - {setting}:
                    message = f"{min(derived)} was worked out from {setting}, and would keep its present value"
                    fix = f"work it out inside a function, or change {setting} yourself and make a new Game"
                    raise CarryError(message, fix, found.place(statement.lineno))


def _derived_from(statement: ast.stmt, name: str) -> set[str]:
    """Gives the names that a top-level statement may give a value to, if it reads some name as it runs."""
    if isinstance(statement, ast.FunctionDef):
        defaults = filter(None, [*statement.args.defaults, *statement.args.kw_defaults])
        nodes, assigned = [node for default in defaults for node in ast.walk(default)], {statement.name}
    elif isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign | ast.For):
        nodes = list(ast.walk(statement))
        assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    else:
        return set()
    reads = any(isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load) for node in nodes)
    return assigned if reads else set()


def _innermost(function: Any) -> Any:
    function = inspect.unwrap(function)
    return _innermost(function.func) if isinstance(function, functools.partial) else function


def _package_of(function: Function) -> str:
    return origins.package_of(getattr(_innermost(function), "__module__", None))


def is_written(function: Function) -> bool:
    """Says whether a function has a def or a lambda of its own, as a partial does not."""
    return inspect.isfunction(inspect.unwrap(function))


def place_of(function: Function) -> Place | None:
    code = getattr(_innermost(function), "__code__", None)
    return code and Place(code.co_filename, code.co_firstlineno)


def part_named_by(function: Function) -> str:
    """Gives the part of a function that is passed after the first, with no keyword."""
    name = getattr(function, "__name__", repr(function))
    marks = [mark for mark in getattr(function, functions.MARKS, ()) if mark in MARKED_PARTS]
    if not marks and name not in NAMED_PARTS:
        raise InputError(
            f"the name of {name} does not say what it is for", f"pass it by a keyword, as in result={name}"
        )
    return marks[0] if marks else name


def parts_of(holder: object) -> dict[str, Function]:
    """Finds the rules in a module, as Grundy would in its file, or in any object with such attributes."""
    parts = {part: getattr(holder, part) for part in NAMED_PARTS if callable(getattr(holder, part, None))}
    if "moves" in parts:  # left and right are then only helpers
        parts = {part: function for part, function in parts.items() if part not in ("left", "right")}
    for value in getattr(holder, "__dict__", {}).values():
        marks = getattr(value, functions.MARKS, ()) if functions.is_function(value) else ()
        parts |= {mark: value for mark in marks if mark in MARKED_PARTS}
    return parts


def warn_of_forgotten(moves: Function, is_result_meant: bool, is_misere_meant: bool) -> None:
    """Warns of a result or a misere that stands beside moves, as it would in a rule file, and was not passed."""
    function = _innermost(moves)
    if not inspect.isfunction(function) or re.search("<locals>|<lambda>", function.__qualname__):
        return
    result = function.__globals__.get("result")
    fits = inspect.isfunction(result) and _parameter_names(result) == _parameter_names(function)
    if fits and not is_result_meant:
        warn("the function result is not a part of this game: pass result=result, or result=None to say so")
    if function.__globals__.get("misere") is True and not is_misere_meant:
        warn("misere = True is not a part of this game: pass misere=True, or misere=False to say so")


def _parameter_names(function: Any) -> tuple[str, ...]:
    return tuple(function.__code__.co_varnames[: function.__code__.co_argcount])

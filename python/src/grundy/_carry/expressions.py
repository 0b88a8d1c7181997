"""Writes a short function as one expression, which is what a proof can read, and what a condition must be."""

import ast
import builtins
from collections.abc import Callable, Sequence
from types import FunctionType, ModuleType

from .._errors import CarryError
from . import functions, scopes, source, values
from .origins import Unfit
from .rules import Carried, place_of
from .text import Edit, edited
from .writer import Writer


def expression_of(
    function: Callable[..., object],
    names: Sequence[str],
    star: int | None,
    by_name_only: Sequence[str],
    rules: Carried | None,
) -> str:
    """Gives a function's body with some names for its parameters, and with the values of its constants.

    star is the index of a starred one among those names. A helper is kept only if the rules have it too, since the
    expression will see their globals.
    """
    try:
        return _expression_of(function, names, star, by_name_only, rules)
    except Unfit as unfit:
        name = getattr(function, "__name__", "the function")
        raise CarryError(f"{name} cannot be carried over: {unfit.reason}", unfit.fix, place_of(function)) from None


def _expression_of(
    function: Callable[..., object],
    names: Sequence[str],
    star: int | None,
    by_name_only: Sequence[str],
    rules: Carried | None,
) -> str:
    one_expression = Unfit("it is more than one expression", "write it as a lambda, or give the expression as a string")
    if not isinstance(function, FunctionType):
        raise one_expression
    found = source.find(function)
    body = _returned(found.node)
    if body is None:
        raise one_expression
    parameters = _parameters(function, names, star, by_name_only)
    # With no parameters, the body takes those from outside too, and so their every use is listed.
    outside = scopes.outside_of(ast.Lambda(ast.arguments([], [], None, [], [], None, []), body))
    inner_names = scopes.identifiers_in(body) - {use.name.id for use in outside.uses}
    edits = []
    for use in outside.uses:
        name = use.name.id
        new = parameters.get(name) or _outer_value(function, name, [*names, *by_name_only], rules)
        if new != name and new in inner_names:
            raise Unfit(f"it has a variable of its own named {new}", "rename that")
        if new != name:
            edits.append(Edit(use.name, name, new))
    lines = [line.text for line in edited(found, body, body, edits)]
    return lines[0] if len(lines) == 1 and not isinstance(body, ast.NamedExpr) else "(" + "\n".join(lines) + ")"


def _returned(node: source.FunctionNode) -> ast.expr | None:
    if isinstance(node, ast.Lambda):
        return node.body
    statements = node.body[1:] if ast.get_docstring(node) else node.body
    return statements[0].value if len(statements) == 1 and isinstance(statements[0], ast.Return) else None


def _parameters(
    function: FunctionType, names: Sequence[str], star: int | None, by_name_only: Sequence[str]
) -> dict[str, str]:
    """Gives what stands for each parameter. They go by name if every one can, and otherwise by their order."""
    parameters = list(functions.signature(function).parameters.values())
    given = {p.name: p.name for p in parameters if p.name in by_name_only}
    parameters = [p for p in parameters if p.name not in given]
    if any(
        p.kind is p.VAR_POSITIONAL and (place != star or place < len(names) - 1) for place, p in enumerate(parameters)
    ):
        raise Unfit("its starred parameter is not the position's", f"name them: {', '.join(names)}")
    if all(p.name in names for p in parameters):
        return given | {p.name: p.name for p in parameters}
    given |= {p.name: name for p, name in zip(parameters, names, strict=False)}
    for p in parameters[len(names) :]:
        if p.default is p.empty:
            raise Unfit(f"nothing is there to fill its parameter {p.name}", f"choose from {', '.join(names)}")
        given[p.name] = _constant(p.name, p.default)
    return given


def _outer_value(function: FunctionType, name: str, names: Sequence[str], rules: Carried | None) -> str:
    value = functions.lookup(function, name)[1]
    if value is functions.UNBOUND and hasattr(builtins, name) and name not in names:
        return name
    is_code = callable(value) or isinstance(value, ModuleType)
    known = rules and rules.writer.known_name(value)
    if known and is_code and known not in names:
        return known
    return _constant(name, value)


def constant(name: str, value: object) -> str:
    """Writes a value that needs no definition."""
    try:
        return _literal(name, value)
    except Unfit:
        fix = "give ints, strings, tuples, lists, sets or dicts"
        raise CarryError(f"{name} cannot be carried over: it is no plain constant", fix) from None


def _constant(name: str, value: object) -> str:
    text = _literal(name, value)
    return text if text.isdigit() else f"({text})"


def _literal(name: str, value: object) -> str:
    if value is functions.UNBOUND:
        raise Unfit(f"{name} is not defined", "define it first")
    scratch = Writer(())
    text = values.expression(scratch, value)
    if scratch.lines:
        raise Unfit(f"it uses {name}, which is no plain constant, and which the rules do not use", "write that out")
    return text

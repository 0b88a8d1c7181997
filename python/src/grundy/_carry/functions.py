"""Writes a function: its header from the object, and its body from its source."""

import ast
import builtins
import contextlib
import functools
import inspect
import re
import sys
from collections.abc import Callable, Hashable
from types import FunctionType, GenericAlias, ModuleType
from typing import TYPE_CHECKING, Any

from .. import _rules
from . import classes, origins, scopes, source, values
from .origins import Unfit
from .source import Source
from .text import Edit, Line, Need, body_lines, indented

if TYPE_CHECKING:
    from .writer import Writer

UNBOUND = object()  # the value of a variable that has none yet
MARKS = "_grundy_marks"  # the attribute in which the decorators of grundy.py leave their names

_CACHE = type(functools.cache(len))


def is_function(value: object) -> bool:
    return isinstance(value, FunctionType | _CACHE)


def define(writer: "Writer", name: str, function: Any) -> None:
    writer.add("", *definition(writer, name, function), "")
    writer.mark_written(function)
    inherited = getattr(getattr(function, "__wrapped__", None), "__dict__", {})
    for attribute, value in vars(function).items():
        if isinstance(function, FunctionType) and attribute not in (MARKS, "__wrapped__", *inherited):
            writer.add(f"{name}.{attribute} = {values.expression(writer, value)}")


def definition(writer: "Writer", name: str, function: Any) -> list[Line]:
    """Gives the lines of a def, with such decorators as are still seen in the object."""
    decorators = [values.expression(writer, getattr(_rules, mark)) for mark in getattr(function, MARKS, ())]
    while True:
        if isinstance(function, _CACHE):
            decorators.append(values.call(writer, functools.lru_cache, **function.cache_parameters()))
        elif isinstance(function, FunctionType) and function.__globals__ is vars(contextlib):
            decorators.append(values.expression(writer, contextlib.contextmanager))
        else:
            break
        function = function.__wrapped__
    if isinstance(function, FunctionType):
        if hasattr(function, "__wrapped__"):  # Grundy reads the parameters of a rule from the function within
            decorators.append(values.call(writer, functools.wraps, function.__wrapped__))
        lines = _from_source(writer, name, function)
    else:
        lines = forwarding(writer, name, function)
    return [*(Line(f"@{decorator}", lines[0].place) for decorator in decorators), *lines]


def forwarding(writer: "Writer", name: str, target: Callable[..., object]) -> list[Line]:
    """Gives a def that calls a method, a partial or any other callable, and has its positional parameters."""
    try:
        parameters = signature(target).parameters.values()
    except ValueError:
        raise Unfit("its parameters are not known", "call it from a function of your own") from None
    kept = [p for p in parameters if p.kind not in (p.KEYWORD_ONLY, p.VAR_KEYWORD)]
    annotations = {p.name: classes.annotation(writer, p.annotation) for p in kept if p.annotation is not p.empty}
    arguments = ", ".join("*" * (p.kind is p.VAR_POSITIONAL) + p.name for p in kept)
    called = writer.fresh(f"{name}__target")
    writer.add(f"{called} = {values.expression(writer, target)}")
    header = f"def {name}({_parameters(writer, kept, annotations)}):"
    return [Line(header, writer.need.place), Line(f"    return {called}({arguments})", writer.need.place)]


def _from_source(writer: "Writer", name: str, function: FunctionType) -> list[Line]:
    if origins.is_standard_code(function):
        maker = function.__globals__["__name__"]
        raise Unfit(f"it was made by the module {maker}", "write it as a plain function")
    writer.refuse_foreign(function.__globals__.get("__name__"))
    found = source.find(function)
    if isinstance(found.node, ast.AsyncFunctionDef):
        raise Unfit("it is async", "write it as a plain function")
    writer.sources.append(found)
    annotations = {
        p.arg: _annotation(writer, function, p.annotation) for p in scopes.parameters_of(found.node) if p.annotation
    }
    parameters = list(signature(function, follow_wrapped=False).parameters.values())
    header = Line(f"def {name}({_parameters(writer, parameters, annotations)}):", found.place(found.node.lineno))
    return [header, *indented(body_lines(found, _renamings(writer, function, found)))]


def signature(function: Callable[..., object], **options: Any) -> inspect.Signature:
    if sys.version_info >= (
        3,
        14,
    ):  # which works annotations out only now, and would fail at a name that is not defined
        import annotationlib

        options["annotation_format"] = annotationlib.Format.FORWARDREF
    return inspect.signature(function, **options)


def _parameters(writer: "Writer", parameters: list[inspect.Parameter], annotations: dict[str, str]) -> str:
    written = []
    stars: dict[int, str] = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    has_star = False
    for p in parameters:
        if p.kind is p.KEYWORD_ONLY and not has_star:
            written.append("*")
        has_star = p.kind >= p.VAR_POSITIONAL
        text = stars.get(p.kind, "") + p.name
        if annotations.get(p.name):
            text += f": {annotations[p.name]}"
        if p.default is not p.empty:
            text += f"={values.expression(writer, p.default)}"
        written.append(text)
    return ", ".join(written)


def _annotation(writer: "Writer", function: FunctionType, node: ast.expr) -> str:
    """Grundy reads an annotation by its text, so each name in it is replaced by the usual one for its value."""

    def usual(name: re.Match[str]) -> str:
        first, *attributes = name[0].split(".")
        value = lookup(function, first)[1]
        for attribute in attributes:
            value = getattr(value, attribute, UNBOUND)
        is_alias = isinstance(value, GenericAlias | type)
        return (classes.annotation(writer, value) if is_alias else "") or name[0]

    text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ast.unparse(node)
    return re.sub(r"[^\W\d][\w.]*", usual, " ".join(text.split()))


def lookup(function: FunctionType, name: str, is_global: bool = False) -> tuple[Hashable, object]:
    """Finds a variable that a function sees. It gives a key that tells it from all others, and its value."""
    cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
    if name in cells and not is_global:
        try:
            return id(cells[name]), cells[name].cell_contents
        except ValueError:
            return id(cells[name]), UNBOUND
    return (id(function.__globals__), name), function.__globals__.get(name, UNBOUND)


def _renamings(writer: "Writer", function: FunctionType, found: Source) -> list[Edit]:
    """Has all that a function uses defined, and gives the edits that make its text use the file's names."""
    outside = scopes.outside_of(found.node)
    identifiers = scopes.identifiers_in(found.node)
    assigned = {name for _, names in outside.declarations for name in names}
    edits = []
    for use in outside.uses:
        name = use.name.id
        key, value = lookup(function, name, use.is_global)
        is_builtin = value is UNBOUND and hasattr(builtins, name) and name not in assigned
        if is_builtin or name == "__class__":
            continue
        node: ast.expr = use.name
        written = name
        # A module of the user's is not there to import, so module.helper becomes a name of its own. So does
        # collections.abc, which importing collections does not bring.
        for attribute in use.attributes:
            if not isinstance(value, ModuleType):
                break
            if origins.is_standard(value.__name__) and f"{value.__name__}.{attribute.attr}" != "collections.abc":
                break
            key, value = (id(vars(value)), attribute.attr), getattr(value, attribute.attr, UNBOUND)
            node, name, written = attribute, attribute.attr, f"{written}.{attribute.attr}"
        need = Need(written, found.place(node.lineno))
        new = writer.variable(key, name, value, need)
        if new != written and new in identifiers:  # here that is the name of something else, perhaps a local
            new = writer.variable((key, "alias"), f"{new}__outer", value, need)
        if new != written:
            edits.append(Edit(node, written, new))
    for statement, names in outside.declarations:
        edits += _redeclared(writer, function, statement, names, found)
    return edits


def _redeclared(
    writer: "Writer", function: FunctionType, statement: ast.Global | ast.Nonlocal, names: list[str], found: Source
) -> list[Edit]:
    """The variables of a closure become globals, so a nonlocal statement may have to be split."""
    if not names:
        return []
    renamed = []
    for name in names:
        key, value = lookup(function, name, isinstance(statement, ast.Global))
        renamed.append(writer.variable(key, name, value, Need(name, found.place(statement.lineno))))
    text = f"global {', '.join(renamed)}"
    if inner := [name for name in statement.names if name not in names]:
        text += f"; nonlocal {', '.join(inner)}"
    return [Edit(statement, None, text)]

"""Writes a value as Python that makes an equal one."""

import array
import collections
import datetime
import enum
import fractions
import functools
import logging
import math
import operator
import os
import re
import types
import typing
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from .. import _rules
from . import classes, functions, origins
from .origins import Unfit

if TYPE_CHECKING:
    from .writer import Writer

TOO_LARGE = Unfit(
    "it is too large, since the rules may have 1 MB of text in all",
    "build it in a function under @functools.cache, and call that; if it is a memo, clear it first",
)
_MOST_ITEMS = 400_000  # more cannot fit, and would take long to find out
_MOST_DECIMAL_BITS = 10_000  # repr refuses a much longer int

_MUTABLE = (list, dict, set, bytearray, collections.deque, array.array)
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range, slice, type(...))
_BY_VALUE = (*_PLAIN, tuple, frozenset, enum.Enum, fractions.Fraction, re.Pattern, datetime.date, datetime.timedelta)


def has_identity(value: object) -> bool:
    """Says whether two variables that hold a value must go on holding one object."""
    return bool(origins.grundy_name(value)) or not isinstance(value, _BY_VALUE)


def expression(writer: "Writer", value: object) -> str:
    """Gives an expression for a value. Any definitions that it needs are added to the file."""
    if type(value) in _PLAIN:
        return _plain(value)
    is_nameless = isinstance(value, _MUTABLE) or classes.is_simple_record(value)
    if has_identity(value) and (writer.known_name(value) or not is_nameless):
        standard = origins.standard_name(value)
        return standard[1] if standard and standard[0] == "builtins" else writer.defined(value)
    return _made(writer, value)


def define(writer: "Writer", name: str, value: object) -> None:
    """Adds the statements that give a name to an object."""
    if value is os or value is os.environ or value is os.getenv:
        raise Unfit("rules cannot see files or the environment", "read what they need into a constant first")
    if isinstance(value, types.ModuleType):
        _import_module(writer, name, value)
    elif ours := origins.grundy_name(value):
        _import_name(writer, name, "grundy", ours)
    elif standard := origins.standard_name(value):
        _import_name(writer, name, *standard)
    elif functions.is_function(value):
        functions.define(writer, name, value)
    elif isinstance(value, type):
        classes.define(writer, name, value)
    elif classes.is_users(type(value)) and not classes.is_simple_record(value):
        classes.define_instance(writer, name, value)
    else:
        writer.add(f"{name} = {_made(writer, value)}")


def _import_module(writer: "Writer", name: str, module: types.ModuleType) -> None:
    if not origins.is_standard(module.__name__) and not origins.is_grundy(module):
        writer.refuse_foreign(module.__name__)
        raise Unfit("the module is used as a whole", f"name what you need of it, as in {module.__name__}.helper")
    own = "grundy" if origins.is_grundy(module) else module.__name__
    writer.add(f"import {own}" if own == name else f"import {own} as {name}")


def _import_name(writer: "Writer", name: str, module: str, own: str) -> None:
    if module == "builtins":
        writer.add(f"{name} = {own}")
    else:
        writer.add(f"from {module} import {own}" + ("" if own == name else f" as {name}"))


def _plain(value: object) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if isinstance(value, complex):
        return f"complex({_plain(value.real)}, {_plain(value.imag)})"
    if isinstance(value, int) and value.bit_length() > _MOST_DECIMAL_BITS:
        return hex(value)
    return repr(value)


def call(writer: "Writer", function: object, /, *arguments: object, **keywords: object) -> str:
    given = [expression(writer, argument) for argument in arguments]
    given += [f"{name}={expression(writer, argument)}" for name, argument in keywords.items()]
    return f"{expression(writer, function)}({', '.join(given)})"


def _items(writer: "Writer", items: Collection[object]) -> str:
    if len(items) > _MOST_ITEMS:
        raise TOO_LARGE
    return ", ".join(expression(writer, item) for item in items)


def _dict(writer: "Writer", value: dict[object, object]) -> str:
    if len(value) > _MOST_ITEMS:
        raise TOO_LARGE
    return "{" + ", ".join(f"{expression(writer, k)}: {expression(writer, v)}" for k, v in value.items()) + "}"


def _reduced(writer: "Writer", value: Any) -> str:
    function, arguments = value.__reduce__()
    return call(writer, function, *arguments)


def _method(writer: "Writer", value: Any) -> str:
    owner = value.__objclass__ if hasattr(value, "__objclass__") and not hasattr(value, "__self__") else value.__self__
    if owner is None or isinstance(owner, types.ModuleType):
        writer.refuse_foreign(value.__module__)
        raise Unfit("it is not written in Python", "write it in Python")
    if getattr(owner, value.__name__, None) != value:
        raise Unfit("it is a method that its object has under another name", "call it from a function of your own")
    return f"({expression(writer, owner)}).{value.__name__}"


# These go by the exact type, since a subclass may do anything.
_MAKERS: dict[type, Callable[["Writer", Any], str]] = {
    tuple: lambda w, v: f"({_items(w, v)}{',' if len(v) == 1 else ''})",
    list: lambda w, v: f"[{_items(w, v)}]",
    set: lambda w, v: f"{{{_items(w, v)}}}" if v else "set()",
    frozenset: lambda w, v: f"frozenset([{_items(w, v)}])",
    dict: _dict,
    bytearray: lambda _, v: repr(v),
    object: lambda _, __: "object()",
    array.array: lambda w, v: call(w, array.array, v.typecode, v.tolist()),
    collections.Counter: lambda w, v: call(w, collections.Counter, dict(v)),
    collections.OrderedDict: lambda w, v: call(w, collections.OrderedDict, dict(v)),
    collections.defaultdict: lambda w, v: call(w, collections.defaultdict, v.default_factory, dict(v)),
    collections.deque: lambda w, v: call(w, collections.deque, list(v), v.maxlen),
    datetime.date: lambda w, v: call(w, datetime.date, v.year, v.month, v.day),
    datetime.timedelta: _reduced,
    fractions.Fraction: lambda w, v: call(w, fractions.Fraction, v.numerator, v.denominator),
    functools.partial: lambda w, v: call(w, functools.partial, v.func, *v.args, **v.keywords),
    logging.Logger: lambda w, v: call(w, logging.getLogger, v.name),
    logging.RootLogger: lambda w, _: call(w, logging.getLogger),
    operator.attrgetter: _reduced,
    operator.itemgetter: _reduced,
    operator.methodcaller: _reduced,
    re.Pattern: lambda w, v: call(w, re.compile, v.pattern, int(v.flags & ~re.UNICODE)),
    re.RegexFlag: lambda _, v: repr(int(v)),
    types.MappingProxyType: lambda w, v: _dict(w, dict(v)),
    types.SimpleNamespace: lambda w, v: call(w, types.SimpleNamespace, **vars(v)),
    types.MethodType: _method,
    types.BuiltinMethodType: _method,
    types.MethodDescriptorType: _method,
    types.MethodWrapperType: _method,
    types.WrapperDescriptorType: _method,
    typing.NewType: lambda _, __: "lambda value: value",
    _rules.Sum: lambda w, v: call(w, _rules.Sum, *v.parts),
}


def _made(writer: "Writer", value: object) -> str:
    """Gives an expression that makes a new object."""
    kind = type(value)
    if kind in _MAKERS:
        return _MAKERS[kind](writer, value)
    if isinstance(value, enum.Enum):
        is_member = value.name in type(value).__members__
        return f"{writer.defined(kind)}.{value.name}" if is_member else call(writer, kind, value.value)
    if classes.is_named_tuple(kind) and isinstance(value, Iterable):
        return f"{writer.defined(kind)}._make([{_items(writer, list(value))}])"
    if classes.is_simple_record(value):
        return call(writer, kind, **classes.fields_of(value))
    writer.refuse_foreign(kind.__module__)
    if isinstance(value, Iterator):
        raise Unfit(f"it is a {kind.__name__}, which can be read only once", "make a tuple of it first")
    fix = "keep what the rules need of it in ints, strings, tuples, lists, sets or dicts"
    raise Unfit(f"it holds an object of the type {kind.__module__}.{kind.__qualname__}", fix)

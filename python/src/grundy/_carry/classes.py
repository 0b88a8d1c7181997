"""Writes a class from the object. Python does not keep the source of one that a notebook's cell has defined."""

import abc
import dataclasses
import enum
import functools
import re
import types
import typing
from typing import TYPE_CHECKING, Any, TypeGuard

from . import functions, origins, source, values
from .origins import Circular, Unfit
from .text import Line, Need, indented

if TYPE_CHECKING:
    from .writer import Writer

# What Python puts in a class by itself, and will put there again.
_BOOKKEEPING = re.compile(
    r"__(module|qualname|doc|dict|weakref|slots|slotnames|firstlineno|static_attributes|match_args|orig_bases"
    r"|parameters|type_params|abstractmethods|annotat\w+|dataclass_\w+|\w*protocol\w*|subclasshook)__"
    r"|__class\w*cell__|_abc_impl|_is_(runtime_)?protocol"
)
_MADE_BY_DATACLASS = re.compile(r"__(init|repr|eq|lt|le|gt|ge|hash|setattr|delattr)__")
_DATACLASS_DEFAULTS = {"init": True, "repr": True, "eq": True, "order": False, "unsafe_hash": False, "frozen": False}
_FIELD_DEFAULTS = {"init": True, "repr": True, "hash": None, "compare": True, "kw_only": False}
_SLOT = types.MemberDescriptorType


def is_users(value: object) -> TypeGuard[type]:
    """Says whether a value is a class that neither the standard library nor Grundy has."""
    if not isinstance(value, type) or isinstance(value, types.GenericAlias) or origins.grundy_name(value):
        return False
    # make_dataclass leaves a class in the module types.
    return not origins.is_standard(value.__module__) or dataclasses.is_dataclass(value)


def is_named_tuple(kind: type) -> bool:
    return issubclass(kind, tuple) and hasattr(kind, "_fields")


def can_be_in_position(kind: type) -> bool:
    return issubclass(kind, enum.Enum) or is_named_tuple(kind) or dataclasses.is_dataclass(kind)


def fields_of(record: Any) -> dict[str, object]:
    if is_named_tuple(type(record)):
        return dict(zip(record._fields, record, strict=True))
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def is_simple_record(value: Any) -> bool:
    """Says whether a value is a dataclass that its fields alone make again, and that need not stay one object."""
    kind = type(value)
    if not dataclasses.is_dataclass(kind):
        return False
    if origins.grundy_name(kind):
        return True
    is_plain = not hasattr(kind, "__post_init__") and _is_generated("__init__", kind.__init__)
    fields = vars(kind).get("__dataclass_fields__", {})
    has_only_fields = all(field.init for field in fields.values()) and set(getattr(value, "__dict__", ())) <= {*fields}
    options = value.__dataclass_params__
    return bool(options.frozen and options.eq and is_plain and fields and has_only_fields)


def annotation(writer: "Writer", value: object) -> str:
    """Writes an annotation as far as Grundy reads it, or gives ""."""
    if isinstance(value, str):
        return value if value.isidentifier() else repr(value)
    if ours := origins.grundy_name(value):
        writer.later(writer.need, lambda: writer.defined(value))
        return writer.name_of(value, ours)
    if is_users(value) and can_be_in_position(value):
        writer.later(Need(value.__name__, writer.need.place), lambda: writer.defined(value))
        return writer.name_of(value, value.__name__)
    if origin := typing.get_origin(value):
        items = ["..." if item is ... else annotation(writer, item) or "object" for item in typing.get_args(value)]
        container = annotation(writer, origin)
        return f"{container}[{', '.join(items)}]" if container and items else container
    standard = origins.standard_name(value)
    return standard[1] if standard and isinstance(value, type) and standard[0] not in ("types", "typing") else ""


def define(writer: "Writer", name: str, kind: type) -> None:
    if not is_users(kind):
        raise Unfit(f"the type {kind.__qualname__} cannot be imported", "test for it in another way")
    writer.refuse_foreign(kind.__module__)
    if type(kind) not in (type, abc.ABCMeta, enum.EnumMeta, type(typing.Protocol)):
        raise Unfit(f"the class {kind.__name__} has a metaclass", "do without it")
    bases = [base for base in kind.__bases__ if base not in (object, typing.Generic, typing.Protocol)]
    decorators = []
    if issubclass(kind, enum.Enum):
        fields = _members(writer, kind)
    elif "_fields" in vars(kind) and issubclass(kind, tuple):
        bases, fields = [typing.cast(type, typing.NamedTuple)], _tuple_fields(writer, kind)
    elif "__dataclass_fields__" in vars(kind):
        options = _changed(vars(kind)["__dataclass_params__"], _DATACLASS_DEFAULTS)
        decorators.append(values.call(writer, dataclasses.dataclass, **options))
        fields = _dataclass_fields(writer, kind)
    else:
        fields = {}
    if any(getattr(member, "__globals__", None) is vars(functools) for member in vars(kind).values()):
        decorators.append(values.expression(writer, functools.total_ordering))
    header = f"class {name}({', '.join(values.expression(writer, base) for base in bases)}):".replace("()", "")
    body = [Line(text, writer.need.place) for text in fields.values()]
    for attribute, value in vars(kind).items():
        if attribute not in fields and _is_written_by_user(kind, attribute, value):
            body += _attribute(writer, name, attribute, value)
    writer.add("", *(f"@{decorator}" for decorator in decorators), header, *indented(body or [Line("pass", None)]), "")
    writer.classes[name] = kind


def _changed(options: object, defaults: dict[str, Any]) -> dict[str, object]:
    return {name: getattr(options, name) for name, usual in defaults.items() if getattr(options, name) != usual}


def _members(writer: "Writer", kind: type[enum.Enum]) -> dict[str, str]:
    constructor = vars(kind).get("__new_member__")
    if isinstance(constructor, types.FunctionType) and not origins.is_standard_code(constructor):
        raise Unfit(f"the enum {kind.__name__} has a __new__ of its own", "use __init__, or properties")
    return {name: f"{name} = {values.expression(writer, member.value)}" for name, member in kind.__members__.items()}


def _tuple_fields(writer: "Writer", kind: Any) -> dict[str, str]:
    declared = getattr(kind, "__annotations__", {})
    fields = {name: f"{name}: {annotation(writer, declared.get(name)) or 'object'}" for name in kind._fields}
    for name, default in kind._field_defaults.items():
        fields[name] += f" = {values.expression(writer, default)}"
    return fields


def _dataclass_fields(writer: "Writer", kind: Any) -> dict[str, str]:
    inherited = [field for base in kind.__mro__[1:] for field in getattr(base, "__dataclass_fields__", {}).values()]
    stored = dataclasses.fields(kind)
    passed = functions.signature(kind.__init__).parameters
    fields = {}
    for name, field in kind.__dataclass_fields__.items():
        if field in inherited or field not in stored and name not in passed:  # the latter is a ClassVar
            continue
        if field in stored:
            fields[name] = f"{name}: {annotation(writer, field.type) or 'object'}"
        else:
            fields[name] = f"{name}: {values.expression(writer, dataclasses.InitVar)}[object]"
        missing = {"default": dataclasses.MISSING, "default_factory": dataclasses.MISSING}
        options = _changed(field, _FIELD_DEFAULTS | missing)
        if list(options) == ["default"]:
            fields[name] += f" = {values.expression(writer, field.default)}"
        elif options:
            fields[name] += f" = {values.call(writer, dataclasses.field, **options)}"
    return fields


def _function_in(value: Any) -> Any:
    """Gives that of a property, or of a static or class method. Any other value is given back."""
    if isinstance(value, staticmethod | classmethod):
        return value.__func__
    if isinstance(value, functools.cached_property):
        return value.func
    return value.fget if isinstance(value, property | types.DynamicClassAttribute) else value


def _is_generated(name: str, function: object) -> bool:
    """Says whether dataclass has made a method. It compiles them from a string, as python -c does the user's."""
    if not isinstance(function, types.FunctionType) or not _MADE_BY_DATACLASS.fullmatch(name):
        return False
    if function.__code__.co_filename != "<string>":
        return False
    try:
        source.find(function)
    except Unfit:
        return True
    return False


def _is_written_by_user(kind: type, name: str, value: object) -> bool:
    function = _function_in(value)
    if _BOOKKEEPING.fullmatch(name) or isinstance(value, _SLOT) or name == "__hash__" and value is None:
        return False
    if "_fields" in vars(kind) and name in ("_fields", "_field_defaults", "__new__"):
        return False
    if isinstance(function, types.FunctionType):
        is_helper = origins.is_standard_code(function) and name.startswith("_")
        return not is_helper and not (dataclasses.is_dataclass(kind) and _is_generated(name, function))
    return not issubclass(kind, enum.Enum) or functions.is_function(function)


def _attribute(writer: "Writer", owner: str, name: str, value: Any) -> list[Line]:
    function = _function_in(value)
    place = writer.need.place
    if not functions.is_function(function):
        try:
            return [Line(f"{name} = {values.expression(writer, value)}", place)]
        except Circular:  # such as an instance of the class itself
            writer.later(writer.need, lambda: writer.add(f"{owner}.{name} = {values.expression(writer, value)}"))
            return []
    lines = functions.definition(writer, name, function)
    if function is not value:
        decorator = property if isinstance(value, types.DynamicClassAttribute) else type(value)
        lines.insert(0, Line(f"@{values.expression(writer, decorator)}", place))
    if isinstance(value, property) and value.fset:
        lines += [Line(f"@{name}.setter", place), *functions.definition(writer, name, value.fset)]
    return lines


def define_instance(writer: "Writer", name: str, value: object) -> None:
    """Makes an object with the attributes that it has now, and with no call of its class."""
    kind = type(value)
    if any(not is_users(base) and base not in (object, abc.ABC, typing.Generic) for base in kind.__mro__):
        writer.refuse_foreign(kind.__module__)
        raise Unfit(f"its class {kind.__name__} derives from a built-in one", "keep that value in an attribute")
    writer.add(f"{name} = object.__new__({writer.defined(kind)})")
    writer.mark_written(value)  # its attributes may lead back to it
    slots = [slot for base in kind.__mro__ for slot, member in vars(base).items() if isinstance(member, _SLOT)]
    state = {slot: getattr(value, slot) for slot in slots if hasattr(value, slot)} | getattr(value, "__dict__", {})
    for attribute, held in state.items():
        writer.add(f"object.__setattr__({name}, {attribute!r}, {values.expression(writer, held)})")

"""Positions as Python values, and as the JSON of docs/commands.md."""

import builtins
import collections
import dataclasses
import decimal
import enum
import json
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, SupportsIndex

from ._carry import classes
from ._errors import InputError
from ._rules import Sum


class Context(NamedTuple):
    """What must be known of a position, beside its value, to go on from it."""

    turn: str | None = None  # who is to move, in a partizan game
    setup: str | None = None  # what start was given, as JSON, if start sets up globals


class Returned:
    """A position that an answer gave. It is equal to the plain value, and when it is sent again it goes to moves."""

    grundy_context = Context()


class _Tuple(Returned, tuple[object, ...]): ...


class _List(Returned, list[object]): ...


class _Int(Returned, int): ...


class _Str(Returned, str): ...


class _FrozenSet(Returned, frozenset[object]):
    def __repr__(self) -> str:
        return repr(frozenset(self))


class _Set(Returned, set[object]):
    def __repr__(self) -> str:
        return repr(set(self))


class _Dict(Returned, dict[object, object]): ...


class _Counter(Returned, collections.Counter[object]):
    def __repr__(self) -> str:
        return repr(collections.Counter(self))


class ReturnedSum(Returned, Sum):
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    def __repr__(self) -> str:
        return f"Sum({', '.join(map(repr, self.parts))})"


_RETURNED: dict[type, type] = {kind.__mro__[2]: kind for kind in (_Tuple, _List, _Int, _Str, _FrozenSet, _Set, _Dict)}
_RETURNED[collections.Counter] = _Counter


def marked(position: object, context: Context) -> Any:
    """Gives an equal value that is Returned, if its type allows that."""
    kind = _RETURNED.get(type(position))
    returned = kind(position) if kind else position
    if isinstance(returned, Returned):
        returned.grundy_context = context
    return returned


def unmarked(value: object) -> object:
    """Gives a value in Python's own types. An int of numpy's becomes a plain one too."""
    if isinstance(value, ReturnedSum):
        return Sum(*value.parts)
    if isinstance(value, Returned):
        return next(plain for plain, kind in _RETURNED.items() if type(value) is kind)(value)
    if type(value) in (tuple, list) and isinstance(value, Iterable):
        return type(value)(map(unmarked, value))  # type: ignore[call-arg]
    return value.tolist() if type(value).__module__ == "numpy" and hasattr(value, "tolist") else value


def encode(value: Any, name_of: Callable[[type], str]) -> str:
    """Gives the JSON of a value. name_of gives the rules' name for a class."""

    def array(items: Iterable[object]) -> str:
        return f"[{','.join(encode(item, name_of) for item in items)}]"

    kind = type(value)
    if isinstance(value, enum.Enum):
        member = value.name if value.name in type(value).__members__ else str(value.value)  # else a union of flags
        return json.dumps({"enum": name_of(kind), "member": member})
    if isinstance(value, Member):
        return json.dumps({"enum": value.enum, "member": value.name})
    if value is None or isinstance(value, bool | str | float):
        return json.dumps(value)
    if isinstance(value, int):
        return str(decimal.Decimal(value))  # str refuses over 4,300 digits
    if classes.can_be_in_position(kind):
        fields = ",".join(f'"{name}":{encode(field, name_of)}' for name, field in classes.fields_of(value).items())
        return f'{{"class":"{name_of(kind)}","fields":{{{fields}}}}}'
    if isinstance(value, tuple | list | range):
        return array(value)
    if isinstance(value, set | frozenset):
        return f'{{"set":{array(value)}}}'
    if isinstance(value, collections.Counter):
        return f'{{"counter":{array(value.items())}}}'
    if isinstance(value, collections.defaultdict):
        return f'{{"defaultdict":{array(value.items())},"factory":"{getattr(value.default_factory, "__name__", "")}"}}'
    if isinstance(value, dict) and not isinstance(value, collections.OrderedDict):
        return f'{{"dict":{array(value.items())}}}'
    if kind.__module__ == "numpy":
        return encode(value.tolist(), name_of)
    if isinstance(value, SupportsIndex):
        return encode(operator.index(value), name_of)
    fix = "use ints, strings, tuples, lists, sets, dicts, frozen dataclasses, named tuples and enums"
    raise InputError(f"a position cannot hold a {kind.__name__}", fix)


class Decoder:
    """It makes values of the user's own classes. For those of a file that Python has not run, it makes stand-ins."""

    def __init__(self, known: dict[str, type]) -> None:
        self.classes = known

    def value(self, data: Any) -> Any:
        if isinstance(data, list):
            return tuple([self.value(item) for item in data])
        if not isinstance(data, dict):
            return data
        if "set" in data:
            return frozenset(self.value(data["set"]))
        if "enum" in data:
            return self._member(data["enum"], data["member"])
        if "class" in data:
            return self._record(data["class"], {name: self.value(field) for name, field in data["fields"].items()})
        if "counter" in data:
            return collections.Counter(dict(self.value(data["counter"])))
        if "defaultdict" in data:
            return collections.defaultdict(getattr(builtins, data["factory"], None), self.value(data["defaultdict"]))
        return dict(self.value(data["dict"]))

    def _member(self, name: str, member: str) -> object:
        kind: Any = self.classes.get(name)
        if kind is None:
            return Member(name, member)
        if member in kind.__members__:
            return kind[member]
        return kind(int(member))  # a union of flags

    def _record(self, name: str, fields: Mapping[str, object]) -> object:
        if name not in self.classes:
            self.classes[name] = dataclasses.make_dataclass(name, list(fields), frozen=True)
        kind: Any = self.classes[name]
        if classes.is_named_tuple(kind):
            return tuple.__new__(kind, [fields[field] for field in kind._fields])
        record = object.__new__(kind)  # the fields are as they were stored, and __post_init__ must not run again
        for field, value in fields.items():
            object.__setattr__(record, field, value)
        return record


@dataclasses.dataclass(frozen=True)
class Member:
    """It stands in for a member of an enum that only a rule file has."""

    enum: str
    name: str

    def __repr__(self) -> str:
        return f"{self.enum}.{self.name}"


def shaped_like(value: Any, example: Any) -> Any:
    """Gives a value with lists and sets where an example has them. Grundy keeps only tuples and frozensets."""
    if isinstance(example, set) and isinstance(value, frozenset):
        return set(value)
    if type(value) is dict and isinstance(example, dict):
        return {key: shaped_like(item, example.get(key)) for key, item in value.items()}
    if type(value) is not tuple or not isinstance(example, tuple | list):
        return value
    examples = example if len(example) == len(value) else [next(iter(example), None)] * len(value)
    items = list(map(shaped_like, value, examples))
    return items if isinstance(example, list) else tuple(items)

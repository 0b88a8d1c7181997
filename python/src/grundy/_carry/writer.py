"""A rule file as it is written: its names, its lines, and what is still to be defined.

Every top-level name stands for one variable of the user's, or for one object. A name that is taken, by a thing from
another module or closure or by a part of the rules, gets a number: `step__2`.

A function's body reads its globals only when it runs, so those are defined later, from a queue. What a definition needs
at once, such as a default or a base class, is written before it.
"""

import builtins
import copy
import keyword
from collections import deque
from collections.abc import Callable, Hashable, Iterable

from .._errors import CarryError
from . import classes, functions, origins, values
from .origins import Circular, Unfit
from .source import Source
from .text import Line, Need

MOST_BYTES = 1_000_000  # a rule file may have 1 MiB, and the comparison adds its own text


class Writer:
    def __init__(self, reserved: Iterable[str], own_packages: Iterable[str] = ()) -> None:
        self.lines: list[Line] = []
        self.classes: dict[str, type] = {}  # the user's, by their names in the file
        self.variables: dict[str, str] = {}  # for the name in the file of each of the user's variables, its own
        self.sources: list[Source] = []  # of the functions that have been written
        self.own_packages = set(own_packages)  # their code is carried over even if they are installed
        self.need = Need("the rules", None)  # for the definition in hand
        self._taken = {*reserved, *vars(builtins), *keyword.kwlist}
        self._variable_names: dict[Hashable, str] = {}
        self._objects: dict[int, tuple[object, str]] = {}  # by id; holding each object keeps its id its own
        self._is_written: dict[int, bool] = {}  # by id; false while the definition is in hand
        self._queue: deque[tuple[Need, Callable[[], object]]] = deque()
        self._sizes: list[tuple[int, Need]] = []

    @property
    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)

    def add(self, *lines: str | Line) -> None:
        self.lines += [line if isinstance(line, Line) else Line(line, self.need.place) for line in lines]

    def later(self, need: Need, write: Callable[[], object]) -> None:
        self._queue.append((need, write))

    def expression(self, value: object) -> str:
        """Writes a value, and at once all that it needs."""
        written = []
        self.later(Need("the value", None), lambda: written.append(values.expression(self, value)))
        self.finish()
        return written[0]

    def branch(self) -> "Writer":
        """Gives a copy, which can grow while this stays as it is."""
        other = copy.copy(self)
        vars(other).update({name: copy.copy(held) for name, held in vars(self).items()})
        return other

    def finish(self) -> None:
        """Writes all that is in the queue."""
        while self._queue:
            self.need, write = self._queue.popleft()
            before = len(self.lines)
            try:
                write()
            except Unfit as unfit:
                raise self._refusal(unfit, self.need) from None
            except RecursionError:
                raise self._refusal(Unfit("it is nested too deeply", "flatten it"), self.need) from None
            if size := sum(len(line.text.encode()) + 1 for line in self.lines[before:]):
                self._sizes.append((size, self.need))
        if sum(size for size, _ in self._sizes) > MOST_BYTES:
            raise self._refusal(values.TOO_LARGE, max(self._sizes, key=lambda entry: entry[0])[1])

    def _refusal(self, unfit: Unfit, need: Need) -> CarryError:
        """Drops the work in hand, so that a position that is refused does not spoil the next."""
        self._queue.clear()
        self._is_written = {key: True for key, is_written in self._is_written.items() if is_written}
        return CarryError(f"{need.name} cannot be carried over: {unfit.reason}", unfit.fix, need.place)

    def fresh(self, wanted: str) -> str:
        """Takes a name that nothing else has."""
        stem = wanted if wanted.isidentifier() else "unnamed"
        name, number = stem, 1
        while name in self._taken:
            number += 1
            name = f"{stem}__{number}"
        self._taken.add(name)
        return name

    def known_name(self, value: object) -> str | None:
        entry = self._objects.get(id(value))
        return entry[1] if entry else None

    def give_name(self, value: object, name: str) -> str:
        self._objects[id(value)] = (value, name)
        return name

    def name_of(self, value: object, wanted: str) -> str:
        return self.known_name(value) or self.give_name(value, self.fresh(wanted))

    def variable(self, key: Hashable, wanted: str, value: object, need: Need) -> str:
        """Gives the file's name for one of the user's variables, which the key tells from all others."""
        if key not in self._variable_names:
            name = self._variable_names[key] = self._new_variable(wanted, value, need)
            self.variables[name] = need.name
        return self._variable_names[key]

    def _new_variable(self, wanted: str, value: object, need: Need) -> str:
        if value is functions.UNBOUND:  # the rules may assign it as they run
            return self.fresh(wanted)
        if values.has_identity(value):
            # A class keeps its own name, since positions are printed with that.
            own = self.name_of(value, value.__name__ if classes.is_users(value) else wanted)
            if own.partition("__")[0] == wanted or own == wanted:
                self.later(need, lambda: self.defined(value))
                return own
        name = self.fresh(wanted)
        self.later(need, lambda: self.add(f"{name} = {values.expression(self, value)}"))
        return name

    def defined(self, value: object) -> str:
        """Gives the name of an object, whose definition is then among the lines."""
        name = self.name_of(value, str(getattr(value, "__name__", type(value).__name__.lower())))
        if self._is_written.get(id(value)) is False:
            raise Circular("it holds itself", "build it inside a function")
        if id(value) not in self._is_written:
            self._is_written[id(value)] = False
            try:
                values.define(self, name, value)
            except Circular:
                del self._is_written[id(value)]  # it may be tried again, once the other is written
                raise
            self.mark_written(value)
        return name

    def mark_written(self, value: object) -> None:
        self._is_written[id(value)] = True

    def refuse_foreign(self, module_name: object) -> None:
        package = origins.package_of(module_name)
        if package == "grundy":
            raise Unfit("it is a part of grundy that rules cannot use", "work out what you need of it beforehand")
        if origins.is_installed(module_name) and package not in self.own_packages:
            fix = "use plain Python in the rules; turn data into ints, tuples and lists first, as with .tolist()"
            raise Unfit(f"it comes from the package {package}", fix)

# The classes of collections.abc, as bases. Each gives the methods that follow from its abstract ones.
from abc import ABC, abstractmethod

_NOT_GIVEN = ("no default",)


class _Abstract(ABC):
    __slots__ = ()


class Hashable(_Abstract):
    @abstractmethod
    def __hash__(self): return 0


class Sized(_Abstract):
    @abstractmethod
    def __len__(self): return 0


class Container(_Abstract):
    @abstractmethod
    def __contains__(self, item): return False


class Callable(_Abstract):
    @abstractmethod
    def __call__(self, *args, **keywords): return False


class Iterable(_Abstract):
    @abstractmethod
    def __iter__(self): return iter(())


class Iterator(Iterable):
    @abstractmethod
    def __next__(self): raise StopIteration

    def __iter__(self): return self


class Collection(Sized, Iterable, Container):
    pass


class Sequence(Collection):
    @abstractmethod
    def __getitem__(self, index): raise IndexError

    def __iter__(self):
        index = 0
        while True:
            try:
                item = self[index]
            except IndexError:
                return
            yield item
            index += 1

    def __contains__(self, value):
        return any(item is value or item == value for item in self)

    def __reversed__(self):
        for index in range(len(self) - 1, -1, -1):
            yield self[index]

    def count(self, value):
        return len([item for item in self if item is value or item == value])

    def index(self, value, *bounds):
        if bounds:
            _refuse("Sequence.index with bounds", "use a slice")
        for index, item in enumerate(Sequence.__iter__(self)):
            if item is value or item == value:
                return index
        raise ValueError


class _View(Collection):
    def __init__(self, mapping): self._mapping = mapping
    def __len__(self): return len(self._mapping)
    def __contains__(self, value): return any(item is value or item == value for item in self)
    def __repr__(self): return f"{type(self).__name__}({self._mapping!r})"


class _SetView(_View):
    def __eq__(self, other):
        _refuse("an operator on the keys or the items of this mapping", "convert them with set(...) first")

    __lt__ = __le__ = __gt__ = __ge__ = __and__ = __or__ = __xor__ = __sub__ = isdisjoint = __eq__
    __rand__ = __ror__ = __rxor__ = __rsub__ = __eq__


class KeysView(_SetView):
    def __iter__(self): yield from self._mapping
    def __contains__(self, key): return key in self._mapping


class ItemsView(_SetView):
    def __iter__(self):
        for key in self._mapping:
            yield key, self._mapping[key]

    def __contains__(self, item):
        key, value = item
        try:
            held = self._mapping[key]
        except KeyError:
            return False
        return held is value or held == value


class ValuesView(_View):
    def __iter__(self):
        for key in self._mapping:
            yield self._mapping[key]


class Mapping(Collection):
    @abstractmethod
    def __getitem__(self, key): raise KeyError

    def __reversed__(self): raise TypeError(f"'{type(self).__name__}' object is not reversible")
    def keys(self): return KeysView(self)
    def items(self): return ItemsView(self)
    def values(self): return ValuesView(self)

    def get(self, key, default=None):
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key):
        try:
            self[key]
        except KeyError:
            return False
        return True

    def __eq__(self, other):
        if not isinstance(other, (Mapping, dict)):
            return NotImplemented
        return dict(self.items()) == dict(other.items())


class MutableMapping(Mapping):
    @abstractmethod
    def __setitem__(self, key, value): raise KeyError

    @abstractmethod
    def __delitem__(self, key): raise KeyError

    def pop(self, key, default=_NOT_GIVEN):
        try:
            value = self[key]
        except KeyError:
            if default is _NOT_GIVEN:
                raise
            return default
        del self[key]
        return value

    def popitem(self):
        for key in self:
            value = self[key]
            del self[key]
            return key, value
        raise KeyError

    def clear(self):
        try:
            while True:
                self.popitem()
        except KeyError:
            pass

    def setdefault(self, key, default=None):
        try:
            return self[key]
        except KeyError:
            self[key] = default
        return default

    def update(self, other=(), /, **more):
        if hasattr(other, "keys"):
            for key in other.keys():
                self[key] = other[key]
        else:
            for key, value in other:
                self[key] = value
        for key, value in more.items():
            self[key] = value

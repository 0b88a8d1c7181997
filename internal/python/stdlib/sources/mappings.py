# collections.ChainMap and collections.UserDict.
from collections.abc import MutableMapping
from typing import Generic


class ChainMap(MutableMapping, Generic):
    def __init__(self, *maps):
        self.maps = list(maps) if maps else [{}]

    def __missing__(self, key): raise KeyError(key)
    def __setitem__(self, key, value): self.maps[0][key] = value
    def __delitem__(self, key): del self.maps[0][key]
    def __contains__(self, key): return any(key in each for each in self.maps)
    def __bool__(self): return any(self.maps)
    def __iter__(self): return iter(self._keys())
    def __len__(self): return len(self._keys())
    def __repr__(self): return type(self).__name__ + "(" + ", ".join([repr(each) for each in self.maps]) + ")"
    def __copy__(self): return self.copy()
    def _keys(self): return {key: None for each in self.maps[::-1] for key in each}
    def get(self, key, default=None): return self[key] if key in self else default
    def pop(self, key, *default): return self.maps[0].pop(key, *default)
    def popitem(self): return self.maps[0].popitem()
    def clear(self): self.maps[0].clear()
    def copy(self): return type(self)(self.maps[0].copy(), *self.maps[1:])

    def __getitem__(self, key):
        for each in self.maps:
            try:
                return each[key]
            except KeyError:
                pass
        return self.__missing__(key)

    def new_child(self, m=None, **entries):
        if m is None:
            m = {}
        if entries:
            m.update(entries)
        return type(self)(m, *self.maps)

    @property
    def parents(self):
        return type(self)(*self.maps[1:])

    @classmethod
    def fromkeys(cls, iterable, *value):
        return cls(dict.fromkeys(iterable, *value))

    def __or__(self, other):
        _refuse("| on a ChainMap", "use new_child or update")

    __ror__ = __ior__ = __or__


class UserDict(MutableMapping, Generic):
    def __init__(self, dict=None, /, **entries):
        self.data = {}
        if dict is not None:
            self.update(dict)
        if entries:
            self.update(entries)

    def __len__(self): return len(self.data)
    def __iter__(self): return iter(self.data)
    def __contains__(self, key): return key in self.data
    def __setitem__(self, key, item): self.data[key] = item
    def __delitem__(self, key): del self.data[key]
    def __repr__(self): return repr(self.data)

    def __getitem__(self, key):
        if key not in self.data and hasattr(type(self), "__missing__"):
            return self.__missing__(key)
        return self.data[key]

    def __copy__(self):
        made = type(self).__new__(type(self))
        for name, value in _attributes(self).items():
            object.__setattr__(made, name, value)
        made.data = self.data.copy()
        return made

    def copy(self):
        made = self.__copy__()
        if type(self) is not UserDict:  # whose own __setitem__ sees each entry again
            made.data = {}
            made.update(self)
        return made

    @classmethod
    def fromkeys(cls, iterable, value=None):
        made = cls()
        for key in iterable:
            made[key] = value
        return made

    def __or__(self, other):
        _refuse("| on a UserDict", "use copy and update")

    __ror__ = __ior__ = __or__

# array.array of ints or doubles, as a list that checks what is put into it.
_BYTES = {"b": 1, "h": 2, "i": 4, "l": 8, "q": 8, "d": 8}


class array:
    def __init__(self, typecode, items=(), /):
        if typecode not in ("b", "B", "h", "H", "i", "I", "l", "L", "q", "Q", "d"):
            _refuse(f"an array of type {typecode!r}", "use a list")
        if isinstance(items, (str, bytes, bytearray)):
            _refuse("an array that is made from bytes or a string", "make it from a list, as in [0] * n")
        self.typecode = typecode
        self.itemsize = _BYTES[typecode.lower()]
        count = 1 << 8 * self.itemsize
        self._least = -count // 2 if typecode.islower() else 0
        self._most = self._least + count - 1
        self._items = [self._checked(item) for item in items]

    def _checked(self, item):
        if not isinstance(item, (int, float)):
            _refuse("an item of an array that is not an int or a float", "use a list")
        if self.typecode == "d":
            return float(item)
        if isinstance(item, float):
            raise TypeError("'float' object cannot be interpreted as an integer")
        if not self._least <= item <= self._most:
            raise OverflowError(f"{item} does not fit in an array of type {self.typecode!r}")
        return int(item)

    def _items_of(self, other):
        if not isinstance(other, array) or other.typecode != self.typecode:
            raise TypeError("expected an array of the same type")
        return other._items

    def __len__(self): return len(self._items)
    def __iter__(self): return iter(self._items)
    def __contains__(self, item): return item in self._items
    def __delitem__(self, index): del self._items[index]
    def __add__(self, other): return array(self.typecode, self._items + self._items_of(other))
    def __mul__(self, count): return array(self.typecode, self._items * count)
    def __rmul__(self, count): return array(self.typecode, self._items * count)
    def __copy__(self): return array(self.typecode, self._items)
    def __eq__(self, other): return self._items == other._items if isinstance(other, array) else NotImplemented
    def __lt__(self, other): return self._items < other._items if isinstance(other, array) else NotImplemented
    def __le__(self, other): return self._items <= other._items if isinstance(other, array) else NotImplemented

    def __getitem__(self, index):
        if isinstance(index, slice):
            return array(self.typecode, self._items[index])
        return self._items[index]

    def __setitem__(self, index, item):
        if not isinstance(index, slice):
            self._items[index] = self._checked(item)
        elif self._items_of(item):
            self._items[index] = item._items
        else:
            del self._items[index]

    def __iadd__(self, other):
        self._items.extend(self._items_of(other))
        return self

    def __imul__(self, count):
        self._items *= count
        return self

    def __repr__(self):
        return f"array({self.typecode!r}, {self._items})" if self._items else f"array({self.typecode!r})"

    def append(self, item): self._items.append(self._checked(item))
    def insert(self, index, item): self._items.insert(index, self._checked(item))
    def pop(self, index=-1): return self._items.pop(index)
    def remove(self, item): self._items.remove(item)
    def reverse(self): self._items.reverse()
    def count(self, item): return self._items.count(item)
    def index(self, item, *bounds): return self._items.index(item, *bounds)
    def tolist(self): return list(self._items)

    def extend(self, items):
        if isinstance(items, array):
            items = list(self._items_of(items))
        for item in items:
            self.append(item)

    def tobytes(self, *args):
        _refuse("this method of an array", "use a list")

    buffer_info = byteswap = frombytes = fromfile = fromlist = fromunicode = tofile = tounicode = tobytes

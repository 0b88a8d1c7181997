# types.SimpleNamespace.
def _fields(namespace):
    return {name: value for name, value in _attributes(namespace).items() if name != "_first_names"}


class SimpleNamespace:
    def __init__(self, /, **fields):
        self._first_names = tuple(fields)  # an instance does not keep the order of its attributes
        for name, value in fields.items():
            object.__setattr__(self, name, value)

    def __eq__(self, other):
        if not isinstance(other, SimpleNamespace):
            return NotImplemented
        return _fields(self) == _fields(other)

    def __repr__(self):
        fields = _fields(self)
        if set(fields) != set(self._first_names):
            _refuse("the text of a SimpleNamespace that has gained or lost attributes", "print each of them")
        title = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        return title + "(" + ", ".join([f"{name}={fields[name]!r}" for name in self._first_names]) + ")"

# contextlib.contextmanager and contextlib.closing.
from functools import wraps


class _GeneratorContextManager:
    def __init__(self, function, args, keywords):
        self.gen = function(*args, **keywords)
        self._call = function, args, keywords

    def __call__(self, decorated):
        function, args, keywords = self._call

        @wraps(decorated)
        def within(*given, **named):
            with _GeneratorContextManager(function, args, keywords):
                return decorated(*given, **named)
        return within

    def __enter__(self):
        del self._call  # so that a second use fails, as it does in CPython
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield")

    def __exit__(self, kind, raised, traceback):
        if kind is None:
            for _ in self.gen:
                raise RuntimeError("generator didn't stop")
            return False
        if isinstance(raised, StopIteration):
            _refuse("StopIteration within a contextmanager", "give next a default")
        try:
            goes_on = _throw(self.gen, raised)
        except BaseException as other:
            if other is raised:
                return False
            raise
        if goes_on:
            raise RuntimeError("generator didn't stop after throw()")
        return True


def contextmanager(func):
    @wraps(func)
    def manager(*args, **keywords):
        return _GeneratorContextManager(func, args, keywords)
    return manager


class closing:
    def __init__(self, thing):
        self.thing = thing

    def __enter__(self):
        return self.thing

    def __exit__(self, *details):
        self.thing.close()

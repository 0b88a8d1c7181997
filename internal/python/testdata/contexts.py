# The with statement, and contextlib.
import contextlib
from contextlib import closing, contextmanager, nullcontext, suppress


class Traced:
    def __init__(self, name, swallows=False):
        self.name, self.swallows = name, swallows

    def __enter__(self):
        print("enter", self.name)
        return self.name

    def __exit__(self, kind, raised, traceback):
        print("exit", self.name, kind, type(raised), traceback is None)
        return self.swallows

    def close(self):
        print("close", self.name)


def attempt(function, *args):
    try:
        print("gave", function(*args))
    except Exception as e:
        print("raised", type(e).__name__)


def leaving(how, outer_swallows, inner_swallows):
    for turn in range(2):
        with Traced("ab", outer_swallows) as (a, b), Traced("c", inner_swallows) as c:
            print(a, b, c)
            if how == "return":
                return turn
            if how == "break":
                break
            if how == "continue":
                continue
            if how == "raise":
                raise KeyError(turn)
        print("after")
    return "end"


for how in "return break continue raise pass".split():
    for swallows in (False, False), (True, False), (False, True):
        attempt(leaving, how, *swallows)


def bad_target():
    with Traced("abc") as (a, b):
        print("never")


def no_manager():
    with 5:
        pass


attempt(bad_target)
attempt(no_manager)


def items():
    for n in 2, 0, 1:
        with suppress(ZeroDivisionError), Traced(n) as m:
            yield m
            yield 6 // m
            yield from range(m)


def divide_each():
    return [1 // item for item in [*items()]]


print(list(items()))
for item in items():
    print("got", item)
attempt(divide_each)
with (nullcontext(3) as x, contextlib.nullcontext() as y, closing(Traced("z")) as z, suppress()):
    print(x, y, z.name)
with suppress(KeyError, IndexError):
    print([][0])
with suppress(ImportError):
    import no_such_module
    print("never")


@contextmanager
def placed(board, cell):
    board.append(cell)
    try:
        yield len(board)
    except KeyError:
        print("handled")
    except IndexError:
        raise TypeError
    finally:
        board.pop()


@contextmanager
def yielding(times):
    for _ in range(times):
        with suppress(KeyError):
            yield
    print("done")


def within(manager, error):
    with manager as given:
        print(given, board)
        if error:
            raise error
    return board


board = []
for error in None, KeyError, IndexError, ValueError:
    attempt(within, placed(board, "x"), error)
    for times in range(3):
        attempt(within, yielding(times), error)


@placed(board, "y")
def decorated(n):
    return board * n


print(decorated(1), decorated(2), board, decorated.__name__)

"""Corners of the built-in types and the modules. A line gives a value, or the type of the exception."""
import bisect
import copy
import functools
import heapq
import itertools
import math
import operator
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple


def show(*cases):
    results = []
    for case in cases:
        try:
            results.append(repr(case()))
        except Exception as error:
            results.append(type(error).__name__)
    print(*results, sep=" | ")


# Slices and ranges.
show(lambda: slice(2, 9) == slice(2, 9, None), lambda: slice(1, 5) < slice(2, 3), lambda: slice(4))
show(lambda: slice(None, None, -2).indices(7), lambda: slice(-10**25, 10**25).indices(10**22), lambda: slice(1).indices(-1))
show(lambda: len(range(10**25)), lambda: range(10**25)[5:-5:3], lambda: range(10)[1:8:3], lambda: type(range(10**25)) is range)
show(lambda: hash(range(3, 30, 4)), lambda: hash(0.75), lambda: hash(-1e300), lambda: hash(math.inf), lambda: hash(""))

# Attributes and types.
show(lambda: hasattr(3, "__len__"), lambda: hasattr({1}, "__getitem__"), lambda: hasattr(len, "__call__"), lambda: hasattr(None, "__add__"))
show(lambda: hasattr([], "push"), lambda: (6).numerator, lambda: str.lower is str.lower, lambda: type(object()) is object, lambda: deque)
show(lambda: isinstance(2, str | int), lambda: isinstance(2, None), lambda: issubclass(2, int), lambda: int[2], lambda: list[int]("ab"))
show(lambda: NotImplementedError, lambda: RecursionError, lambda: IOError, lambda: ValueError(text=1))

# Numbers.
show(lambda: int("٤٢"), lambda: float("٢.٥"), lambda: int("7", 10**30), lambda: math.copysign(1, float("-nan")), lambda: 0.0 ** -math.inf)
show(lambda: math.modf(-math.inf), lambda: math.log(-10**400), lambda: math.hypot(1e300, 1e300), lambda: math.degrees(1e308))
show(lambda: math.fsum([1e308, 1e308]), lambda: math.fsum([math.inf, -math.inf]), lambda: math.isclose(1, 1, abs_tol=-1))

# Strings and formats.
show(lambda: "ßa ǆo".title(), lambda: "ﬂip".capitalize(), lambda: "ßÉ".swapcase(), lambda: "Ⅳ".isupper(), lambda: "ab\tc\n\td".expandtabs(4))
show(lambda: "x1".isidentifier(), lambda: "a\n".isprintable(), lambda: "ab".find(1, 9), lambda: "".strip(1), lambda: "\1b".translate("xyz"))
for spec in [",x", "z.1f", ".2d", "#.0f", "0=9,", "+c", "5.", "\0<4"]:
    show(lambda: format(-1234, spec), lambda: format(-0.04, spec), lambda: format("ab", spec))
for template in ["{}{0}", "{0[}]}", "{0!rr}", "{0.}", "{0:{1:{1}}}", "{0[}]:>{1}}"]:
    show(lambda: template.format({"}": "x"}, 3))
show(lambda: "%c" % "ab", lambda: "%c" % -1, lambda: "%(a(b))s" % {"a(b)": 1}, lambda: "%(a)s" % (1,), lambda: "%#.0e" % 5)


# What reads a container while it grows sees it grow.
def without_repeats(kept):
    kept.extend(x for x in [3, 1, 3, 2, 1] if x not in kept)
    return kept


def renaming(table):
    for key in table:
        table[key + 10] = table.pop(key)
    return table


def rotating(queue):
    for _ in queue:
        queue.append(queue.popleft())


def growing_while_sorted(items):
    items.sort(key=lambda x: items.append(x) or x)


show(lambda: without_repeats([]), lambda: without_repeats(deque()), lambda: rotating(deque("ab")), lambda: growing_while_sorted([2, 1]))
show(lambda: renaming({1: 1, 2: 2}), lambda: renaming(OrderedDict({1: 1, 2: 2})))
show(lambda: sorted([{4}, {1, 2}, {2}, {1}, {1, 2, 4}, set(), {3}]), lambda: max(1, 2, default=0))

# Dicts, sets and their kin.
show(lambda: {1: 2}.keys().isdisjoint([3]), lambda: {1: []}.items() == {1: []}.items(), lambda: {1: [], 2: 3}.items() & {(2, 3)})
show(lambda: {1}.isdisjoint(itertools.count()), lambda: {1}.issuperset(itertools.count()), lambda: {1}.symmetric_difference())
show(lambda: {1: 2} | OrderedDict(a=1), lambda: Counter("a") | {1: 2}, lambda: OrderedDict(a=1).keys(), lambda: OrderedDict().pop(1, default=2))
show(lambda: defaultdict(int).default_factory, lambda: defaultdict.fromkeys("a"), lambda: Counter.fromkeys("a"), lambda: Counter("a").setdefault(1, 2))
show(lambda: deque([1, 2], 3) * 2, lambda: 2 * deque("a"), lambda: deque("a") - deque("a"), lambda: operator.iand(Counter("a"), {}))
Cell = namedtuple("Cell", "row def count", rename=True, defaults=[len])
show(lambda: Cell._fields, lambda: Cell(1, 2).count("abc"), lambda: Cell._make([1, 2]), lambda: Cell(1, 2)._replace(column=1))
show(lambda: namedtuple("A", "_x"), lambda: namedtuple("A B", "x"), lambda: list(Cell._field_defaults))


# Copies.
def copied_iterator():
    first = iter([1, 2, 3])
    next(first)
    second = copy.copy(first)
    return list(first), list(second)


pair = (1, (2, 3))
show(copied_iterator, lambda: copy.deepcopy(pair) is pair, lambda: copy.copy(x for x in "a"), lambda: copy.copy({}.keys()))

# The other modules.
typed = functools.lru_cache(typed=True)(lambda a, b: a + b)
show(lambda: (typed(1, 1), typed(1.0, 1)), lambda: functools.lru_cache(0)(len)([1]), lambda: functools.partial(3))
show(lambda: functools.wraps(show)(lambda: 0).__name__, lambda: operator.concat(1, 2), lambda: operator.attrgetter("start.real")(range(4, 5)))
show(lambda: itertools.count("a"), lambda: itertools.islice("a", "b"), lambda: heapq.nlargest(10**30, [1, 2]), lambda: bisect.bisect([1, 3], 2, 0, -1))
first, second = itertools.tee("abc")
show(lambda: next(first), lambda: list(copy.copy(first)), lambda: list(second))


# Exceptions and generators.
def stopping():
    yield next(iter([]))


def returning():
    return 5
    yield


def told_once():
    inner = returning()
    first = yield from inner
    second = yield from inner
    yield first, second


def reraising():
    try:
        {}[0]
    finally:
        raise


def unbinding():
    try:
        try:
            1 / 0
        except ZeroDivisionError as error:
            raise KeyError
    except KeyError:
        return error


def bad_cause():
    raise KeyError from 1


def bad_handler():
    try:
        1 / 0
    except (ZeroDivisionError, 1):
        pass


def free_and_unbound():
    (lambda: later)()
    later = 1


def by_position(value):
    match value:
        case range(3):
            return True


show(lambda: list(stopping()), lambda: max((x for x in "a"), key=lambda x: next(iter([]))), lambda: list(told_once()))
show(lambda: list(map(next, [iter("a"), iter(""), iter("b")])), lambda: list(iter(iter("ab").__next__, "z")), lambda: iter(1, 1))
show(reraising, unbinding, bad_cause, bad_handler, free_and_unbound, lambda: by_position(range(3)), lambda: dict(a=1, **{"a": 2}))


# An annotation with no value makes a name local, but not if the name is in parentheses.
annotated = "global"


def bare_annotation():
    annotated: int
    return annotated


def parenthesised_annotation():
    (annotated): int
    return annotated


def parenthesised_assignment():
    (annotated): int = 1
    return annotated


show(bare_annotation, parenthesised_annotation, parenthesised_assignment, lambda: annotated)


# The operators that change a container.
def after(change, container, *args):
    return lambda: (change(container, *args), container)


setitem, delitem = operator.setitem, operator.delitem
show(after(setitem, [1, 2], -1, 3), after(setitem, [1, 2], slice(1), "ab"), after(setitem, {}, 1, 2))
show(after(setitem, deque("a"), 0, 1), after(setitem, [], 0, 1), after(setitem, (1,), 0, 1), after(setitem, [1], 0))
show(after(delitem, [1, 2, 3], slice(0, 3, 2)), after(delitem, {1: 2}, 1), after(delitem, Counter("a"), "b"))
show(after(delitem, deque("ab"), 0), after(delitem, {}, 1), after(delitem, [1], None), after(delitem, "a", 0))

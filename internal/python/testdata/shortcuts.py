# The evaluator has quick ways for common operands. Each is tried here beside operands that go the general way.
from collections import Counter, namedtuple
from itertools import product

Point = namedtuple("Point", "x y")
LEAST = -2**63
# The bits of some of these look like the marks of a str, a tuple, a list or an object.
INTS = [0, 1, -1, 3, -7, 63, 64, 2**31 - 1, 2**31, 2**32 + 1, 2**63 - 1, LEAST, 2**64, True,
        (6 << 56) + (1 << 55) + 1, 7 << 56, (7 << 56) + (1 << 55), 8 << 56, 17 << 56]
FLOATS = [2.5, 2.0**-911, 2.0**-895]
OTHERS = [None, "", "a", "b", "ab", "é", (), (1,), (1, 2), (1, "a"), Point(1, 2), [], [1, 2], {1}]
ALL = INTS + FLOATS + OTHERS


def digest(name, work, *choices):
    total = 0
    for args in product(*choices):
        try:
            text = repr(work(*args))
        except Exception as e:
            text = type(e).__name__
        for letter in text:
            total = (total * 131 + ord(letter)) % 1000000007
    print(name, total)


def add_to(a, b):
    a = a[:] if isinstance(a, list) else a
    a += b
    return a


def put(i):
    items = [1, 2, 3]
    items[i] = 7
    items[i] += 1
    return items


digest("+", lambda a, b: a + b, ALL, ALL)
digest("+=", add_to, ALL, ALL)
digest("-", lambda a, b: a - b, ALL, ALL)
digest("*", lambda a, b: a * b, INTS + FLOATS, INTS + FLOATS)
digest("repeat", lambda a, n: a * n, OTHERS, [-1, 0, 1, 3, 11])
digest("%", lambda a, b: a % b, INTS + FLOATS, INTS + FLOATS)
digest("bits", lambda a, b: (a & b, a | b, a ^ b), INTS + [{2}], INTS + [{1}])
digest(">>", lambda a, b: a >> b, INTS, INTS)
digest("literals", lambda a: (a + 1, a - 1, a + -9223372036854775807, a - 9223372036854775807, -a, a < 3, a != 0), ALL)
digest("~", lambda a: ~a, ALL)
digest("==", lambda a, b: (a == b, a != b, 1 if a == b else 0, a in (b,), not a), ALL, ALL)
digest("<", lambda a, b: (a < b, a >= b, 1 if a <= b else 0, 0 <= a < b, 1 if a < b != 3 else 0), ALL, ALL)
digest("min", lambda a, b: (min(a, b), max(a, b), min([a, b, a]), max((a, b)), sorted([a, b, a])), ALL, ALL)
digest("sum", lambda a, b: (sum([a, b]), sum(x for x in (a, b)), any(x for x in (a, b)), all([a, b])), ALL, ALL)
digest("hash", lambda a, b: hash((a, (b,))), INTS + FLOATS, INTS)
digest("index", lambda a, i: a[i], OTHERS + INTS, INTS + [-2, 2, None])
digest("put", put, ALL + [-3, -4, 2])
BOUNDS = [None, 0, 1, 2, 5, -1, -5, True, LEAST, 2**63 - 1, 2**64, 1.0]
digest("slice", lambda a, i, j: (a[i:j], a[i:], a[:j], a[:]), OTHERS + ["abcd", range(4), 7 << 56], BOUNDS, BOUNDS)
digest("convert", lambda a: (str(a), list(str(a)), len(str(a))), ALL)
digest("int", lambda a: int(a), ALL + ["7", "-12", " 3"])
digest("join", lambda s, a, b: (s.join([a, b]), s.join(x for x in (a,)), s.join([])), ["", "-", "é"], OTHERS, OTHERS)
STEPS = [0, 1, 2, -1, 5, True, 1.0]
digest("range", lambda *a: [[i for i in range(a[0])], [i for i in range(a[0], a[1])], [i for i in range(a[0], a[1], a[2])]],
       STEPS, STEPS, STEPS)
digest("enumerate", lambda a: [pair for pair in enumerate(a)], ALL)
digest("collect", lambda n: (list(i for i in range(n)), tuple([i, sum(j for j in range(i))] for i in range(n))),
       [0, 1, 127, 128, 129, 300])
digest("elements", lambda a, b: list(Counter(x=a, y=b).elements()), STEPS, STEPS)


def hidden(range, enumerate, len):
    return [i for i in range(2)], [i for i in enumerate("ab")], len("ab")


def growing():
    items = [1]
    for i, item in enumerate(items):
        if i < 3:
            items.append(item * 2)
    a, b = 1, 2
    a, b = b, a + b
    items[a], a = a, 0
    return items, a, b, a + (a := 5) + a


def keywords(f):
    return f([3, 1, 2], reverse=True)


print(hidden(lambda n: "xy", list, str), growing(), keywords(sorted), keywords(lambda x, reverse: x), keywords(sorted))
digest("keywords", keywords, [sorted, len, max, Point, dict, sorted])

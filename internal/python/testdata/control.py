from __future__ import annotations
import sys
from typing import List, Optional, Tuple
sys.setrecursionlimit(10**6)
Pos = Tuple[int, Optional[List[int]]]
count: int = 0

def f(a, b=2, /, c=3, *rest, d, e=5, **more) -> Unknown:
    return a, b, c, rest, d, e, more
print(f(1, d=4), f(1, 2, 3, 4, 5, d=0, z=1, a=2), f(*[1, 2], *(3,), **{"d": 1}, e=0), (lambda *a, k=1: (a, k))())

def counter():
    n = 0
    def step(by=1):
        nonlocal n
        global count
        n += by; count += 1
        return n
    return step
c = counter()
print(c(), c(5), counter()(), count, [g() for g in [lambda: i for i in range(3)]], [g() for g in [lambda i=i: i for i in range(3)]])
a, (b, *c), *d, e = 1, "xyz", 2, 3, 4
x = y = [0]
i, x[i - 1] = 1, 7
print(a, b, c, d, e, x, y, [*c, *range(2)], 1 < 2 < 3 > 2 != 2, 0 or "" or None, 1 and [] and 2, not 1 in [1], [t for k in range(5) if (t := k * k) > 3], t)

def loops():
    for i in range(3):
        for j in range(3):
            if j > i:
                break
            if j == 1:
                continue
            yield i, j
        else:
            yield "else"
    n = 2
    while n:
        n -= 1
        yield n
    else:
        yield "done"
        yield "twice"
    return "value"

def outer():
    got = yield from loops()
    yield got
    yield from "ab"
    match got:
        case "value":
            yield 1
            yield 2
pulled, g = [], outer()
for item in g:
    pulled.append(item)
print(pulled, pulled == list(outer()), list(g))
g = outer()
print(any(item == "else" for item in g), 0 in g, next(g), list(g))

def tree(n):
    if n:
        yield from tree(n - 1)
        yield n
        yield from tree(n - 1)
g = tree(3)
print(3 in g, 1 in g, list(g), list(zip(tree(2), tree(3))))

def guarded():
    for k in (1, 0, 2):
        try:
            yield 2 // k
            yield "after"
        except ZeroDivisionError as e:
            yield "caught"
            yield "still"
        else:
            yield "else"
        finally:
            yield "finally"
print(list(guarded()), [x for x in guarded()] == list(guarded()))
try:
    print(sum(guarded()))
except TypeError:
    print("the consumer's fault is not the generator's")

def tries(n):
    for _ in range(2):
        try:
            try:
                if n == 0: return "returned"
                if n == 1: raise KeyError("k")
                if n == 2: break
                if n == 3: continue
                assert n < 4, f"big {n}"
            except (IndexError, LookupError) as e:
                print("handling", e, e.args, repr(e))
                raise
            finally:
                print("finally", n)
        except Exception as e:
            return str(e)
    return "end"
print([tries(n) for n in range(5)])

def classify(v):
    match v:
        case 0 | -1 | "a": return "literal"
        case None: return "none"
        case True: return "true"
        case int(n) if n > 9: return "big", n
        case []: return "empty"
        case [x]: return "one", x
        case (1, *middle, last): return middle, last
        case [[a, b] as pair, _]: return a, b, pair
        case {"k": k, **rest}: return k, rest
        case str() | float(): return "text or float"
        case _: return "other"
print([classify(v) for v in (0, -1, None, True, 10, 5, (), [7], (1, 2, 3, 4), ((5, 6), 0), {"k": 1, "j": 2}, "bc", range(1))])
match = 3
print(match)

def twice(fn):
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return fn(fn(*args, **kwargs))
    wrapper.calls = 0
    return wrapper
@twice
def inc(n, seen=[]):
    "Adds one."
    seen.append(n)
    return n + len(seen)
print(inc(1), inc.calls, [[j for j in range(i)] for i in range(3)], {i: j for i, j in zip("ab", (1, 2))}, list(list(i * j for j in range(2)) for i in range(3)))
late = (x for x in range(count))
count = 99
del x
print(list(late))

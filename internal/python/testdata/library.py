import bisect, functools, heapq, itertools as it, operator, string
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from itertools import *

for n in range(4):
    for r in range(5):
        print(n, r, *["".join(map("".join, f("abc"[:n], r))) for f in (combinations, combinations_with_replacement, permutations)], len(list(product("abc"[:n], repeat=r))))
print(list(product()), list(product("ab", (1, 2))), list(permutations(range(3))), list(chain("a", [], [1])), list(chain.from_iterable(["ab", "c"])))
print(list(accumulate([1, 2, 3])), list(accumulate([2, 3], operator.mul, initial=5)), list(accumulate([])), list(pairwise("abc")), list(pairwise("")))
print([list(islice(count(5, 2), *a)) for a in ((3,), (1, 4), (1, 8, 3), (5, 2))], list(islice(cycle("ab"), 5)), list(cycle([])), list(repeat(0, 2)), list(repeat(0, -1)))
print([(k, list(g)) for k, g in groupby("aabccc")], [k for k, _ in groupby(range(7), lambda n: n // 3)], [(k, list(g)) for k, g in list(groupby("aab"))])
print(list(zip_longest("ab", "c", fillvalue="-")), list(compress("abc", (1, 0, 1))), list(takewhile(bool, (1, 0, 1))), list(dropwhile(bool, (1, 0, 1))), list(starmap(pow, [(2, 3)])), list(filterfalse(None, (0, 1))), [list(t) for t in tee("ab")])

@functools.lru_cache(maxsize=None)
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)
small = functools.lru_cache(2)(lambda n, k=0: print("miss", n, k))
small(1); small(2); small(1); small(3); small(2); small(2, k=1)
print(fib(100), fib.cache_info(), fib.__name__, functools.reduce(operator.xor, (1, 2, 4), 8), functools.partial(int, base=2)("11"), functools.partial(max, 1, key=abs)(-5), functools.partial(int, base=2)("11", base=3))
print(sorted("abc", key=functools.cmp_to_key(lambda a, b: (a < b) - (a > b))), operator.itemgetter(1, 0)("ab"), operator.not_(0), string.ascii_lowercase[:3], string.printable[-9:].split())

a = [1, 3, 3, 5]
bisect.insort(a, 4)
print(a, bisect.bisect_left(a, 3), bisect.bisect(a, 3), bisect.bisect_left(a, 3, 2), bisect.bisect_left(range(100), 50, key=lambda n: n * n))
h = [5, 1, 8, 3, 9, 2, 2]
heapq.heapify(h); print(h); heapq.heappush(h, 0)
print(heapq.heappop(h), heapq.heapreplace(h, 7), heapq.heappushpop(h, 4), h, heapq.nlargest(2, h), heapq.nsmallest(2, h, key=operator.neg), list(heapq.merge([1, 4], [], [2, 3])))

c = Counter("abracadabra")
print(c, c["z"], c.most_common(2), c - Counter("aab"), c + Counter(z=1), c & Counter("abz"), c | Counter("zz"), "".join(c.elements()), c.total(), Counter("a") <= c, Counter(a=0) == Counter())
c.subtract("cc"); c.update({"d": 2}); del c["q"]; print(c, +c, -c); c -= Counter("d"); print(c, dict(c), c.copy() == c)
d = defaultdict(list); d[1].append(2); d[3]
print(d, 4 in d, d.get(4), d == {1: [2], 3: []}, isinstance(d, dict))
o = OrderedDict(a=1, b=2, c=3); o.move_to_end("a"); o.move_to_end("c", last=False)
print(list(o), o.popitem(last=False), o.popitem(), list(o.items()))
q = deque(range(5)); q.rotate(2); q.appendleft(9); q.extendleft("ab"); q.rotate(-1); q[0] += "!"; q.remove(0); q += [7]; del q[1]
print(q, q.pop(), q.popleft(), q[-1], len(q), list(reversed(q)), q.index(1), 4 in q, deque("abc", 2), q == deque(q), bool(deque()))
P = namedtuple("P", "x, y", defaults=[0])
p = P(1)
print(p, p._replace(y=5), p.x, p == (1, 0), p + (2,), p[:1], P._fields, p._asdict(), P._make("ab"), {p: 1}[1, 0], isinstance(p, tuple), tuple(p))
match p:
    case P(x, y=0):
        print("matched", x)
print(list(map(operator.methodcaller("split", "-", maxsplit=1), ["a-b-c"])), operator.indexOf(iter("abc"), "c"))
print(functools.update_wrapper(lambda: 0, functools.cache(abs)).__name__)
from typing import *
print(Counter("aab"), OrderedDict(a=1), Text(3))

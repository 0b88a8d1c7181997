import copy

def attempt(f):
    try:
        return f()
    except Exception as e:
        return type(e).__name__

a = list(range(10))
print([a[i:j:k] for i in (None, -20, -3, 2) for j in (None, -2, 0, 7, 10**30) for k in (None, 2, -1, -3)])
a[2:4] = "xyz"; a[::4] = [0, 0, 0]; del a[1]; del a[::-3]; a[9:1] = [5]; a += (1, 2); a *= 2
print(a, a.index(5), a.count(0), a.index(0, 3), a.pop(), a.pop(0), a.pop(-2), a)
a.insert(-1, 9); a.insert(99, 8); a.remove(9); a.extend(a); a.reverse(); b = a.copy(); a.clear()
print(a, b, attempt(lambda: a[0]), attempt(a.pop), attempt(lambda: a.remove(1)), attempt(lambda: (1,)[1.0]), attempt(lambda: {[]: 1}), attempt(lambda: 1 < "a"))
words = "bb a ccc dd e".split()
print(sorted(words, key=len), sorted(words, key=len, reverse=True), max(words, key=len), min(words, key=len), max([], default=0), min(3, 1, 2), max(1, True), sorted({3: 1, 1: 2}))
print((1, 2) < (1, 2, 0), [1, [2]] == [1, [2]], (1,) == [1], (1, "a") > (0, 1), (1, 2) * 2, () + (1,), (True, 0) == (1, False), None in (1, None), sum([[1], [2]], []))
grid = [[0] * 2] * 2
grid[0][0] += 1
deep = copy.deepcopy(grid); deep[1][1] = 7; shallow = copy.copy(grid); shallow[0][1] = 3
print(grid, deep)
s = {5, 1, 100, 33}
print(sorted(s), list(set(range(20, 0, -3))), list({(1, 2), (3, 4), (0, 0)} & {(3, 4)}), list(set([9, 8, 7, 64, 1000])), {1, 1.0, True})
t = frozenset({1, 2, 33})
print([sorted(x) for x in (s | t, s & t, s - t, s ^ t, t.union([7], [8]), t.difference([1]), t.intersection(range(3)), t.symmetric_difference([2, 2, 3]))], type(t | s).__name__)
print(s <= s, s < s, t > {1}, t >= {4}, t == {1, 2, 33}, s.isdisjoint([2]), t.issubset(range(40)), t.issuperset([1]), {1, 2} in {frozenset({1, 2})})
s.add(2); s.discard(99); s.remove(5); s |= {6}; s -= {100}; s ^= {1, 7}; s &= set(range(10)); s.update([3], [4]); s.difference_update([3])
print(s, s.pop(), len(s), attempt(lambda: s.remove(99)), attempt(lambda: [s.add(x + 100) for x in s]))
d = dict([(1, "a")], b=2); d[(1, 2)] = 3; d[True] = "z"; d.setdefault("c", []).append(1)
print(d, d.get(9), d.get(9, 0), d.pop("b"), d.pop("b", None), list(d.items()), d.values(), list(reversed(d)), d.popitem(), d | {1: 0, 2: 0}, {**d, "k": 1}, dict.fromkeys("ab", 0))
print(d.keys() & {1, 5}, (1, "z") in d.items(), d == {(1, 2): 3, 1: "z"}, attempt(lambda: d["no"]), d.keys() == {1, (1, 2)})
big = {i: i for i in range(100)}
for i in range(0, 90, 3):
    del big[i]
    big[-i] = big.popitem()
print(len(big), list(big)[-3:], sum(big))
print(list(zip("ab", range(5))), list(zip()), list(enumerate("ab", 1)), list(map(pow, (2, 3), (2, 2, 2))), list(filter(None, (0, 1, "", "a"))), list(reversed("ab")), attempt(lambda: list(zip("a", "bc", strict=True))))
it = iter(range(6))
print(next(it), list(zip(it, it)), next(it, "end"), any([]), all([]), any(x > 1 for x in (0, 2)), list(iter([1, 0, 2].pop, 0)), "abcdef"[slice(1, None, 2)])
print(isinstance(True, int), isinstance(1, (str, float)), isinstance(None, int | None), type(()) is tuple, callable(len), hasattr([], "append"), list(map("abc".__getitem__, (2, 0))))


from functools import cache, lru_cache, partial, wraps

def fact(n):
    return 1 if n < 2 else n * fact(n - 1)

def ackermann(m, n):
    if m == 0:
        return n + 1
    return ackermann(m - 1, 1 if n == 0 else ackermann(m, n - 1))

def is_even(n):
    return n == 0 or is_odd(n - 1)

def is_odd(n):
    return n != 0 and is_even(n - 1)

def gcd_of(x, y):
    return gcd_of(y, x % y) if y else x

def total(items):
    return items[0] % 100 + total(items[1:]) if items else 0

def flatten(tree):
    if isinstance(tree, int):
        return (tree,)
    return flatten(tree[0]) + flatten(tree[1]) if len(tree) == 2 else ()

@lru_cache(maxsize=None)
def paths(r, c):
    return 1 if r == 0 or c == 0 else paths_before(r, c)

def paths_before(r, c):
    return paths(r - 1, c) + paths(r, c - 1)

@cache
def splits(n):
    if n == 0:
        return [()]
    found = []
    for first in range(1, n + 1):
        found += [(first,) + rest for rest in splits(n - first) if not rest or rest[0] <= first]
    return found

def subsets(items):
    if not items:
        yield ()
        return
    for rest in subsets(items[1:]):
        yield rest
        yield items[:1] + rest

def countdown(n):
    if n:
        yield n
        yield from countdown(n - 1)

def reverse(row):
    return reverse(row[1:]) + row[:1] if row else row

def palindrome(text):
    return len(text) < 2 or text[0] == text[-1] and palindrome(text[1:-1])

def clamped(function):
    @wraps(function)
    def wrapper(*args, **options):
        return function(*args, **options) % 100
    return wrapper

@clamped
def doubled(x, by=2):
    return x * by

def keyed(x, *, scale=5):
    return x % 50 * (scale % 50)

STEPS = [fact, doubled, abs, lambda x: x + 1] * 3
TRIPLED = partial(doubled, by=3)

KNOWN = {0: 2, 1: 1}

def lucas(n):
    if n not in KNOWN:
        KNOWN[n] = lucas(n - 1) + lucas(n - 2)
    return KNOWN[n]

def binomial(n, k, memo={}):
    key = n, k
    if key in memo:
        return memo[key]
    if k == 0 or k >= n:
        memo[key] = 1
        return 1
    result = memo[key] = binomial(n - 1, k - 1, memo) + binomial(n - 1, k)
    return result

def memoised(function):
    results = {}
    def wrapper(*args):
        if args not in results:
            results[args] = function(*args)
        return results[args]
    return wrapper

@memoised
def stairs(n):
    return 1 if n < 2 else stairs(n - 1) + stairs(n - 2)

def tilings(n, found=None):
    if found is None:
        found = {}
    if n not in found:
        found[n] = 1 if n < 3 else tilings(n - 1, found) + tilings(n - 3, found)
    return found[n]

class Game:
    def __init__(self):
        self.seen = {}

    def wins(self, n):
        if n in self.seen:
            return self.seen[n]
        for take in (1, 3, 4):
            if take <= n and not self.wins(n - take):
                self.seen[n] = True
                return True
        self.seen[n] = False
        return False

GAME = Game()

HALVINGS = {}

def halvings(n):
    found = HALVINGS.get(n)
    if found is not None:
        return found
    found = 0 if n < 2 else 1 + halvings(n // 2)
    HALVINGS[n] = found
    return found

@cache
def spelled(n):
    if n < 5:
        return [n] if n % 2 else n
    return spelled(n - 5) if spelled(n - 1) != [3] else "three"

class Illegal(Exception):
    def __init__(self, why, count=0):
        super().__init__(why)
        self.count = count

class Solution:
    @cache
    def wins(self, n):
        return any(not self.wins(n - k) for k in (1, 3, 4) if k <= n)

    def __call__(self, n):
        return n % 3

SOLVER = Solution()

"""The module fractions."""
import copy
import math
import operator as op
from fractions import Fraction as F


def attempt(function, *args):
    try:
        return function(*args)
    except (ArithmeticError, TypeError, ValueError) as error:
        return type(error).__name__


for given in [3, True, 0.1, -2.5, F(1, 3), None, math.inf, math.nan, "3/4", " -6/8\n", "1_0/4", "1.25", ".5", "5.", "2e3",
              "-1.5E-2", "+7", "1/0", "", ".", "/2", "1/-2", "1 / 2", "1.5/2", "e3", "1__0", "0.0_1"]:
    print(repr(attempt(F, given)))
print(F(), F(6, -4), F(F(1, 2), F(3, 4)), F(denominator=3), attempt(F, 1, 0), attempt(F, 1.0, 2), F.from_float(0.5))

numbers = [F(0), F(2), F(-3), F(7, 2), F(-5, 6), F(10**20 + 1, 10**20), 0, 3, -2, True, 0.5, -4.0]
for operator in [op.add, op.sub, op.mul, op.truediv, op.floordiv, op.mod, divmod, op.eq, op.lt, op.ge, op.and_]:
    for a in numbers:
        print([attempt(operator, a, b) for b in numbers if F in (type(a), type(b))])
for a in [F(0), F(4, 9), 4, 0.25]:
    print([attempt(pow, a, b) for b in [F(0), F(2), F(-2), F(1, 2), 3, -1, 0.5]])
print(F(-2, 3) ** -3, attempt(op.add, F(1), "a"), attempt(op.mul, [1], F(2)), attempt(op.lt, F(1), None), F(1) == "1")
print([(F(10**400) < x, F(1, 2) == x, x >= F(1, 3)) for x in [math.inf, -math.inf, math.nan, 1 / 3]])

for f in [F(0), F(5, 2), F(7, 2), F(-5, 2), F(-7, 3), F(12345, 8), F(10**30 + 1, 2), F(1, 2**61 - 1), F(-1), F(-1, 10**400)]:
    print(f, repr(-f), +f, abs(f), bool(f), int(f), float(f), hash(f), f.numerator, f.denominator, f.as_integer_ratio())
    print(math.floor(f), math.ceil(f), math.trunc(f), round(f), repr(round(f, 2)), round(f, -1), f"{f}", "%s %d" % (f, f))
print(attempt(float, F(10**400)), math.sqrt(F(9, 4)), "%.2f" % F(1, 3), attempt(range, F(2)))
print([F(math.pi).limit_denominator(n) for n in (1, 10, 100, 1000)], F(0.1).limit_denominator())
print([F(n, 8).limit_denominator(d) for n in range(-8, 9) for d in (1, 2, 3, 8)], attempt(F(1).limit_denominator, 0))
print({F(1, 2): "a", F(2): "b"}[0.5], {2: "c"}[F(4, 2)], len({F(1), 1, 1.0}), sum(F(1, n) for n in range(1, 30)))
print(sorted([F(1, 2), 0.4, 1, F(-1)]), max(F(1, 3), 0.3), copy.deepcopy([F(1, 2)]), isinstance(F(1), F), F)

import math, operator as op

def attempt(f, *args):
    try:
        return f(*args)
    except (ArithmeticError, ValueError, TypeError) as e:
        return type(e).__name__

def digest(values):
    h = 0
    for c in repr(values):
        h = (h * 131 + ord(c)) % (10**9 + 7)
    return h

ints = [0, 1, -1, 2, -7, 7, True, 2**31, 3037000500, -2**63, 2**63 - 1, 2**63, -2**64 - 1, 10**30]
floats = [0.0, -0.0, 0.1, -2.5, 1e16, 2.0**63, 1e300]
for f in op.add, op.sub, op.mul, op.truediv, op.floordiv, op.mod, op.and_, op.or_, op.xor, op.lt, op.eq, op.ge, divmod, min:
    print([digest([attempt(f, a, b) for b in ints + floats]) % 1000 for a in ints + floats])
for f in op.lshift, op.rshift, op.pow:
    print([digest([attempt(f, a, b) for b in (-1, 0, 1, 2, 31, 62, 63, 64, 65)]) % 1000 for a in ints])
for f in abs, op.neg, op.invert, int, float, bool, round, bin, hex, math.isqrt, math.floor, math.ceil:
    print([attempt(f, a) for a in ints + floats[:-1]])
print([hash(a) for a in ints], hash((1, (2, 3))), hash(frozenset({1, 5})), hash(2.0))
print([round(x, n) for x in (25, 35, -25, 2.675, 0.5, 1234.5, 150.0, 250.01) for n in (-2, -1, 0, 2)])
print([attempt(int, s) for s in (" 12 ", "-0", "1_0", "1__0", "", "+", "0x1f", "007", "1.5", "9" * 25)], int("0x1f", 16), int("0b11", 0), int("z", 36))
print([attempt(float, s) for s in ("1e3", ".5", "5.", "-inf", "nan", "1_0", "x", "0x1")], 1e-5, 1e22, 1 / 3, 1e15, 123456789.125)
print(pow(3, 200, 1000), pow(3, -1, 7), pow(-3, 3, -5), attempt(pow, 2, -1, 4), 0**0, (-1)**(10**30 + 1), 2**-2, 10**30 / 7)
print((255).bit_length(), (-2**70).bit_length(), (2**70 - 1).bit_count(), 2.0.is_integer(), 0.75.as_integer_ratio(), 0x_ff, 0o17, 0b1_1, 1_000, 00)
print(math.gcd(12, -18), math.gcd(), math.lcm(4, 6, 10), math.lcm(0, 0), math.comb(70, 35), math.perm(5, 2), math.factorial(25), math.prod([2, 3], start=2), math.comb(2, 5))
print(digest([int(n ** (1 / 3)) for n in range(3000)]), [int((k**3) ** (1 / 3)) for k in range(30)], [int(math.log(3**k, 3)) for k in range(40)])
print([math.log(10**k, 10) for k in range(1, 12)], math.log2(2**60), math.log10(1000), math.log(10**400), math.log2(2**2000), math.exp(1), 1.1**50, 10.0**22)
print(digest([(math.log(n), n**0.3, math.log2(n), math.exp(n / 50)) for n in range(1, 200)]), int(10**6 * (1 + 5**0.5) / 2))
print(math.fsum([0.1] * 10), math.hypot(3, 4), math.dist((0, 0), (5, 12)), math.isclose(0.1 + 0.2, 0.3), math.inf > 10**400, attempt(math.sqrt, -1), attempt(float, 10**400))
r = range(10**30, 10**30 + 10, 3)
print(list(r), len(r), r[-1], 10**30 + 6 in r, list(reversed(r)), r[1:], range(0, 10, 3)[::-1], range(5) == range(0, 5), 4.0 in range(5), range(3, 9).index(5), bool(range(0)))
print(list(range(2**63 - 2, 2**63 - 1)), list(range(5, 0, -2)), len(range(-2**62, 2**62 - 1)), True + True, True & False, -True, 3 if 0.0 else 4)

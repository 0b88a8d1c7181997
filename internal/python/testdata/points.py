# Complex numbers, as points of a grid.
from operator import add, eq, lt, mod, mul, sub, truediv


def result(function, *args):
    try:
        return function(*args)
    except Exception as e:
        return type(e).__name__


points = [0j, 1j, -1J, 3 + 4j, complex(-2, 0), complex(-1, -1), complex(imag=1_0), -0j, complex(2)]
for a in points:
    print(a, -a, +a, abs(a), a.real, a.imag, a.conjugate(), bool(a), hash(a), f"{a}", complex(a))
    print(*[result(pow, a, n) for n in range(-2, 6)])
    print(*[result(convert, a) for convert in (int, float, round)])
    for b in points[:4] + [2, -2.0, True, 0.1 + 1e20j, "a", None]:
        print(*[result(op, x, y) for op in (add, sub, mul, truediv, eq, lt, mod) for x, y in ((a, b), (b, a))])
grid = {complex(x, y): x * y for x in range(3) for y in range(3)}
print(grid[2], grid[1 + 2j], 3 in grid, {0: "a"}[0j], sum(grid), isinstance(1, complex), (2.5).real, (2.5).imag)
print(sum(int(abs(complex(x, y)) * 2 ** 20) for x in range(30) for y in range(30)))

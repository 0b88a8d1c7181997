"""Take tokens from one heap, and perhaps split what is left, as a code allows. Bit p of the k-th digit after the point
lets a move take k tokens and leave p heaps. Whoever cannot move loses.

Position: the tokens in each heap. Any octal or hexadecimal code, such as 0.77 or .3f, is the name of its game.
Example: grundy solve 0.77 70 41 27
"""
from grundy import Heaps, Move, Sum, draws_board

code = "0.77"

DIGITS = [int(digit, 16) for digit in code.replace(".", "").rjust(len(code.split(".")[1]) + 1, "0")]

def start(*heaps):
    assert heaps, "there must be a heap"
    assert min(heaps) >= 0, "a heap cannot be negative"
    return Sum(*heaps)

def move(n, take, a, b):
    left = [heap for heap in (a, b, n - take - a - b) if heap]
    assert 0 <= take < len(DIGITS) and min(a, b, n - take - a - b) >= 0, f"a move cannot take {take} from {n} and leave those heaps"
    assert DIGITS[take] >> len(left) & 1, f"a move that takes {take} cannot leave {len(left)} heaps"
    return Move(Sum(*left), label=f"take {take}")

def moves(n):
    for take, digit in enumerate(DIGITS):
        rest = n - take
        if rest == 0 and digit & 1 or rest > 0 and digit & 2:
            yield move(n, take, 0, 0)
        if digit & 4:
            for a in range(1, rest // 2 + 1):
                yield move(n, take, a, 0)
        if digit & 8:
            for a in range(1, rest // 3 + 1):
                for b in range(a, (rest - a) // 2 + 1):
                    yield move(n, take, a, b)

def show(n):
    return f"{'o' * n if n <= 60 else 'ooo...o'} ({n})"

@draws_board
def draw(n):
    return Heaps(n, item="token")

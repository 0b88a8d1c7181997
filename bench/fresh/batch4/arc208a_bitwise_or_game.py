"""Take stones from one pile, without changing the bitwise OR of all the piles."""
def total_or(a):
    t = 0
    for x in a:
        t |= x
    return t

def start(*a):
    assert len(a) >= 2 and all(x >= 1 for x in a)
    return a

def moves(*a):
    for i in range(len(a)):
        for x in range(a[i]):
            b = a[:i] + (x,) + a[i + 1:]
            if total_or(b) == total_or(a):
                yield b

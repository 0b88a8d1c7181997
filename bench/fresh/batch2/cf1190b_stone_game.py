"""Take one stone from a pile. You lose if all piles are empty, or if after your move two piles are equal."""
def moves(*a):
    for i in range(len(a)):
        if a[i] > 0:
            b = a[:i] + (a[i] - 1,) + a[i + 1:]
            if len(set(b)) == len(b):
                yield b

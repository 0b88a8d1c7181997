"""The piles are numbered from 1. Take exactly i stones from pile i."""
def moves(*a):
    for i in range(len(a)):
        if a[i] >= i + 1:
            b = list(a)
            b[i] -= i + 1
            yield b

"""The holder of the token gives the next slice to one player, and the token to the other."""
from grundy import Move
scoring = True

def moves(*a):
    if a:
        yield Move(a[1:], points=a[0])
        yield Move(a[1:], points=-a[0], again=True)

"""Eat a carrot from either end of the row until one is left. Oleg starts and wants it juicy, Igor does not."""
scoring = True

def start(*a):
    assert len(a) >= 1
    return a, 1

def result(a, sign):
    if len(a) == 1:
        return sign * a[0]

def moves(a, sign):
    yield a[1:], -sign
    yield a[:-1], -sign

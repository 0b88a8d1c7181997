"""The numbers are distinct. Remove the largest and everything to its right."""
def start(*a):
    assert len(set(a)) == len(a)
    return a

def moves(*a):
    if a:
        yield a[:a.index(max(a))]

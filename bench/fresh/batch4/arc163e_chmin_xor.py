"""Pick an x that lowers at least one element, and replace every element v by min(v, v xor x)."""
def moves(*a):
    for x in range(1, 1 << max(a).bit_length()):
        b = tuple(min(v, v ^ x) for v in a)
        if b != a:
            yield b

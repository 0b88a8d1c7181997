"""Take one to three from any heap."""

def moves(*heaps):
    for i, heap in enumerate(heaps):
        for k in range(1, min(heap, 3) + 1):
            yield heaps[:i] + (heap - k,) + heaps[i + 1:]

# statistics.fmean and statistics.multimode.
from collections import Counter
from math import fsum


def fmean(data, weights=None):
    if weights is not None:
        _refuse("fmean with weights", "divide the weighted sum by the sum of the weights")
    items = list(data)
    if not items:
        raise ValueError("fmean requires at least one data point")
    return fsum(items) / len(items)


def multimode(data):
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]

"""There are n bags of coins and n empty dishes. While bags are left, empty one onto a dish. Then take coins from one dish."""
def start(*a):
    assert all(x >= 1 for x in a)
    return sorted(a), [0] * len(a)

def moves(bags, dishes):
    for j, d in enumerate(dishes):
        others = dishes[:j] + dishes[j + 1:]
        if bags:
            for i, x in enumerate(bags):
                yield bags[:i] + bags[i + 1:], sorted(others + (d + x,))
        else:
            for left in range(d):
                yield bags, sorted(others + (left,))

# gets tuples: win over 57 positions
from collections import namedtuple
Point = namedtuple("Point", "x y")

def start():
    return [Point(2, 3), Point(1, 2)]

def canonical(points):
    return sorted(points)

def moves(points):
    for i in range(2):
        p = Point(*points[i])
        for x in range(p.x):
            yield [p._replace(x=x), points[1 - i]]
        for y in range(p.y):
            yield [Point(p.x, y), points[1 - i]]

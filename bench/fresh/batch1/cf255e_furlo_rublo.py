"""Shrink a pile of x coins to y < x coins, where y is between the fourth root and the square root of x."""
from grundy import Sum

def start(*a):
    return Sum(*a)

def moves(x):
    y = 0
    while y < x and y * y <= x:
        if y ** 4 >= x:
            yield y
        y += 1

"""Score the number at either end of a row. A zero earns another move."""
from grundy import Move

scoring = True

def moves(*row):
    if row:
        yield Move(row[1:], "left", points=row[0], again=row[0] == 0)
        yield Move(row[:-1], "right", points=row[-1], again=row[-1] == 0)

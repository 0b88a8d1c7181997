# gets lists: win over 7 positions
def start():
    return [1, 2, 3, 4, 5, 6]

def result(row):
    row.reverse()

def moves(row):
    if row:
        yield row[1:]
        yield row[row[0] % 3 + 1:]

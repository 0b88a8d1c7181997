# gets lists: win over 64 positions
def start():
    return [1, 2, 3, 4, 5, 6]

def moves(numbers):
    for n in numbers:
        left = [m for m in numbers if m != n]
        yield left
    rest = numbers[:]
    try:
        rest.remove(2)
        rest.remove(3)
    except:
        return
    yield rest

# gets lists: win over 123 positions
def start():
    return [[1, 2], [], [3, 1, 2]]

def moves(stacks):
    for i in range(3):
        if stacks[i] != []:
            top = stacks[i].pop()
            yield [list(s) for s in stacks]
            if i > 0:
                stacks[i - 1].append(top)
                yield [list(s) for s in stacks]
                stacks[i - 1].pop()
            stacks[i].append(top)

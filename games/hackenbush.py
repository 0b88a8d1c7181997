"""Cut an edge of a drawing, and whatever is no longer joined to the ground falls. Left cuts L, Right cuts R, and either
may cut an E. Whoever cannot move loses.

Position: a word for each stalk, from the ground up, such as LRE; or for each edge, such as 0L1, where 0 is the ground.
Example: grundy solve hackenbush LRR 0L1 1R2 2E0
"""
from grundy import Move, Network, Player, Sum, draws_board

# A position is some edges, each as (point, point, colour).

def start(*words: str):
    assert words, "give a stalk or an edge"
    words = [word.upper() for word in words]
    stalks = [word for word in words if word.strip("LRE") == ""]
    edges = [edge_of(word) for word in words if word not in stalks]
    for stalk in stalks:
        last = max([0] + [max(a, b) for a, b, _ in edges])
        edges += [(last + i if i else 0, last + i + 1, colour) for i, colour in enumerate(stalk)]
    parts = plants(edges)
    assert sum(len(part) for part in parts) == len(edges), "every edge must be joined to the ground, which is 0"
    return Sum(*parts)

def edge_of(word):
    colour = word.strip("0123456789")
    a, _, b = word.partition(colour or "L")
    assert colour in ("L", "R", "E") and a and b, f"{word} is neither a stalk, such as LRE, nor an edge, such as 0L1"
    return int(a), int(b), colour

def plants(edges):
    # The parts that meet only at the ground are games of their own. What is in none of them falls.
    parts, taken = [], [False] * len(edges)
    for root in range(len(edges)):
        if not taken[root] and 0 in edges[root][:2]:
            taken[root] = True
            grown = [root]
            for i in grown:
                for j in range(len(edges)):
                    if not taken[j] and meet(edges[i], edges[j]):
                        taken[j] = True
                        grown.append(j)
            parts.append(tuple(edges[i] for i in sorted(grown)))
    return parts

def meet(edge, other):
    return any(point != 0 and (point == other[0] or point == other[1]) for point in edge[:2])

def cut(edges, mine):
    for i, (a, b, colour) in enumerate(edges):
        if colour == mine or colour == "E":
            yield Move(Sum(*plants(edges[:i] + edges[i + 1:])), label=f"cut {a}{colour}{b}")

def left(*edges):
    return cut(edges, "L")

def right(*edges):
    return cut(edges, "R")

def show(*edges):
    # An edge that starts where the last one ended goes on in its line.
    text, end = "", None
    for a, b, colour in edges:
        text += f"-{colour}-{b}" if a == end else f", {a}-{colour}-{b}"
        end = b
    return text[2:]

@draws_board
def draw(*edges):
    players = [Player("Left", "cut solid blue or grey edges, and make the last cut", pieces="L"),
               Player("Right", "cut dotted red or grey edges, and make the last cut", pieces="R")]
    return Network(edges, ground=0, players=players, asks="Click an edge to cut it.")

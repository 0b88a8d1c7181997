"""Cut an edge of the tree and throw away the part without vertex 1."""
from grundy import Tree

def moves(edges: Tree):
    for cut in edges:
        rest = [e for e in edges if e != cut]
        seen, stack = {1}, [1]
        while stack:
            v = stack.pop()
            for a, b in rest:
                if v in (a, b) and a + b - v not in seen:
                    seen.add(a + b - v)
                    stack.append(a + b - v)
        yield [e for e in rest if e[0] in seen]

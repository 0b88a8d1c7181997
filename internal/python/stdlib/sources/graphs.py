# graphlib. Nodes come out in CPython's order: that in which they became ready, and at first that of their mention.
from typing import Generic


class CycleError(ValueError):
    pass


class TopologicalSorter(Generic):
    def __init__(self, graph=None):
        self._waits_for = {}  # how many predecessors of each node are not done
        self._successors = {}
        self._ready = None  # a list, once prepared
        self._out = set()  # handed out, and not done
        self._done = set()
        if graph is not None:
            for node, predecessors in graph.items():
                self.add(node, *predecessors)

    def add(self, node, *predecessors):
        if self._ready is not None:
            raise ValueError("Nodes cannot be added after a call to prepare()")
        self._waits_for[node] = self._waits_for.get(node, 0) + len(predecessors)
        self._successors.setdefault(node, [])
        for predecessor in predecessors:
            self._waits_for.setdefault(predecessor, 0)
            self._successors.setdefault(predecessor, []).append(node)

    def prepare(self):
        if self._ready is not None:
            raise ValueError("cannot prepare() more than once")
        self._ready = [node for node, count in self._waits_for.items() if count == 0]
        seen = set()
        for node in self._successors:
            self._check_from(node, {}, seen)

    def _check_from(self, node, path, seen):
        """Raises CycleError if a search leads back to the path, which is a dict for its order."""
        if node in path:
            nodes = list(path)
            raise CycleError("nodes are in a cycle", nodes[nodes.index(node):] + [node])
        if node not in seen:
            seen.add(node)
            path[node] = None
            for successor in self._successors[node]:
                self._check_from(successor, path, seen)
            del path[node]

    def _check_prepared(self):
        if self._ready is None:
            raise ValueError("prepare() must be called first")

    def get_ready(self):
        self._check_prepared()
        nodes = tuple(self._ready)
        self._ready = []
        self._out.update(nodes)
        return nodes

    def is_active(self):
        self._check_prepared()
        return bool(self._out or self._ready)

    def __bool__(self):
        return self.is_active()

    def done(self, *nodes):
        self._check_prepared()
        for node in nodes:
            if node not in self._successors:
                raise ValueError(f"node {node!r} was not added using add()")
            if node in self._done:
                raise ValueError(f"node {node!r} was already marked done")
            if node not in self._out:
                raise ValueError(f"node {node!r} was not passed out (still not ready)")
            self._out.remove(node)
            self._done.add(node)
            for successor in self._successors[node]:
                self._waits_for[successor] -= 1
                if self._waits_for[successor] == 0:
                    self._ready.append(successor)

    def static_order(self):
        self.prepare()
        while self.is_active():
            nodes = self.get_ready()
            yield from nodes
            self.done(*nodes)

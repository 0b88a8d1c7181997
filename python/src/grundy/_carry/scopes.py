"""Finds the names that a function takes from outside itself."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .source import FunctionNode

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Use:
    """A name from outside, as it occurs in the text."""

    name: ast.Name
    attributes: tuple[ast.Attribute, ...]  # for a.b.c, the nodes of a.b and of a.b.c
    is_global: bool  # it is declared so, and thus is no variable of a closure


@dataclass(frozen=True)
class _Scope:
    bound: frozenset[str] = frozenset()  # by the function in hand, or by one within it
    declared_global: frozenset[str] = frozenset()
    of_class: frozenset[str] = frozenset()  # which the functions within that class do not see


@dataclass
class Outside:
    """What a function takes from outside."""

    uses: list[Use] = field(default_factory=list)
    # Each global or nonlocal statement, with those of its names that are outside.
    declarations: list[tuple[ast.Global | ast.Nonlocal, list[str]]] = field(default_factory=list)

    def _function(self, node: FunctionNode, scope: _Scope) -> None:
        body = body_of(node)
        own = list(_own_nodes(body))
        declared_global = {name for part in own if isinstance(part, ast.Global) for name in part.names}
        declared_nonlocal = {name for part in own if isinstance(part, ast.Nonlocal) for name in part.names}
        local = (_bound_by(own) | {p.arg for p in parameters_of(node)}) - declared_nonlocal
        inner = _Scope((scope.bound | local) - declared_global, scope.declared_global | declared_global)
        self._visit_all(body, inner)

    def _visit_all(self, nodes: Iterable[ast.AST | None], scope: _Scope) -> None:
        for node in nodes:
            if node is not None:
                self._visit(node, scope)

    def _visit(self, node: ast.AST, scope: _Scope, attributes: tuple[ast.Attribute, ...] = ()) -> None:
        if isinstance(node, ast.Name):
            if node.id not in scope.bound | scope.of_class:
                self.uses.append(Use(node, attributes, node.id in scope.declared_global))
        elif isinstance(node, ast.Attribute):
            self._visit(node.value, scope, (node, *attributes))
        elif isinstance(node, ast.Global | ast.Nonlocal):
            self.declarations.append((node, [name for name in node.names if name not in scope.bound]))
        elif isinstance(node, _FUNCTIONS):
            self._visit_all(_header_of(node), scope)
            self._function(node, scope)
        elif isinstance(node, ast.ClassDef):
            self._visit_all(_header_of(node), scope)
            of_class = frozenset(_bound_by(_own_nodes(node.body)))
            self._visit_all(node.body, _Scope(scope.bound, scope.declared_global, of_class))
        elif isinstance(node, _COMPREHENSIONS):
            self._comprehension(node, node.generators, scope)
        elif isinstance(node, ast.AnnAssign):  # Grundy does not evaluate an annotation
            self._visit_all([node.target, node.value], scope)
        else:
            self._visit_all(ast.iter_child_nodes(node), scope)

    def _comprehension(self, node: ast.expr, loops: list[ast.comprehension], scope: _Scope) -> None:
        first = loops[0]
        self._visit(first.iter, scope)  # only this is worked out in the scope around
        targets = _bound_by(part for loop in loops for part in ast.walk(loop.target))
        rest = [child for child in ast.iter_child_nodes(node) if child is not first]
        self._visit_all([first.target, *first.ifs, *rest], _Scope(scope.bound | targets, scope.declared_global))


def outside_of(node: FunctionNode) -> Outside:
    """Looks at the body alone. The defaults and decorators have done their work already."""
    outside = Outside()
    outside._function(node, _Scope())
    return outside


def body_of(node: FunctionNode) -> list[ast.stmt] | list[ast.expr]:
    return [node.body] if isinstance(node, ast.Lambda) else node.body


def parameters_of(node: FunctionNode) -> list[ast.arg]:
    given = node.args
    return [p for p in [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg] if p]


def identifiers_in(node: ast.AST) -> set[str]:
    """Gives every name that is read or bound anywhere within a node."""
    parts = list(ast.walk(node))
    read = {part.id for part in parts if isinstance(part, ast.Name)}
    return read | {part.arg for part in parts if isinstance(part, ast.arg)} | _bound_by(parts)


def _header_of(node: FunctionNode | ast.ClassDef) -> list[ast.expr | None]:
    """Gives the parts of a definition that are worked out in the scope around it."""
    if isinstance(node, ast.ClassDef):
        return [*node.decorator_list, *node.bases, *(keyword.value for keyword in node.keywords)]
    return [*getattr(node, "decorator_list", []), *node.args.defaults, *node.args.kw_defaults]


def _own_nodes(nodes: Iterable[ast.AST | None]) -> Iterator[ast.AST]:
    """Walks the nodes that can bind a name in one scope."""
    for node in filter(None, nodes):
        yield node
        if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
            yield from _own_nodes(_header_of(node))
        elif isinstance(node, ast.comprehension):  # its target is its own, but a := in it binds outside
            yield from _own_nodes([node.iter, *node.ifs])
        else:
            yield from _own_nodes(ast.iter_child_nodes(node))


def _bound_by(nodes: Iterable[ast.AST]) -> set[str]:
    names: set[str | None] = set()
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.MatchMapping):
            names.add(node.rest)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef | ast.ExceptHandler | ast.MatchAs | ast.MatchStar):
            names.add(node.name)
    return {name for name in names if name}

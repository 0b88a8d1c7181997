"""Finds the text of a function, and makes sure that it is the text that was compiled."""

import __future__

import ast
import dis
import functools
import linecache
import os
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType

from .._errors import Place
from .origins import Unfit

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass(frozen=True)
class Source:
    """A function's node, within the text of its whole file or cell."""

    file: str
    lines: list[str]
    tree: ast.Module
    node: FunctionNode

    def place(self, line: int) -> Place:
        return Place(self.file, line, self.lines[line - 1])


def find(function: FunctionType) -> Source:
    code = function.__code__
    has_text = False
    for text in _texts(function):
        parsed = _parse(text, code.co_flags & __future__.annotations.compiler_flag)
        if parsed is None:
            continue
        tree, compiled = parsed
        has_text = has_text or not code.co_filename.startswith("<")
        for node, candidate in compiled.get(code.co_name, ()):
            if first_line(node) == code.co_firstlineno and _does_the_same(code, candidate):
                return Source(code.co_filename, text.split("\n"), tree, node)
    if has_text:
        raise Unfit(f"{code.co_filename} has changed since it was run", "run it again, or reload the module")
    raise Unfit(
        f"Python has not kept the source of {function.__qualname__}",
        "define it in a file or a notebook's cell, or give the text with Game(source=...)",
    )


def _texts(function: FunctionType) -> Iterator[str]:
    """Gives the texts that a function may have been compiled from, the likeliest first."""
    code = function.__code__
    file = code.co_filename
    if lines := linecache.getlines(file, function.__globals__):
        yield "".join(lines)
        linecache.checkcache(file)  # what it holds may be from before a reload
        yield "".join(linecache.getlines(file, function.__globals__))
    if hasattr(linecache, "_getlines_from_code"):  # newer consoles keep what was typed
        yield "".join(linecache._getlines_from_code(code))
    if file == "<string>":  # python -c
        yield from (argument.removeprefix("-c") for argument in sys.orig_argv[1:])
    if file.startswith("<stdin"):
        yield from _typed_statements()
        if sys.platform != "win32" and os.path.isfile("/dev/stdin"):  # python < script.py
            yield os.pread(0, os.fstat(0).st_size, 0).decode(errors="replace")
    if file.startswith("<timed"):  # a cell under %%time, whose text IPython keeps with that first line
        history = sys.modules["IPython"].get_ipython().history_manager.input_hist_raw
        yield from (cell.partition("\n")[2] for cell in reversed(history))


def _typed_statements() -> Iterator[str]:
    """Gives the statements in the history of the plain console, the latest first."""
    readline = sys.modules.get("readline")
    if readline is None:
        return
    statement: list[str] = []
    for index in range(readline.get_current_history_length(), 0, -1):
        line = readline.get_history_item(index) or ""
        statement.insert(0, line)
        if line[:1].isspace() or line.startswith((")", "]", "}")):
            continue
        yield "\n".join(statement)
        is_decorated = index > 1 and (readline.get_history_item(index - 1) or "").startswith("@")
        if not is_decorated:
            statement = []


def first_line(node: ast.stmt | ast.expr) -> int:
    decorators: list[ast.expr] = getattr(node, "decorator_list", [])
    return (decorators[0] if decorators else node).lineno


Compiled = dict[str, list[tuple[FunctionNode, CodeType]]]


@functools.lru_cache(maxsize=32)
def _parse(text: str, flags: int) -> tuple[ast.Module, Compiled] | None:
    """Gives a text's tree, and by name each function's node and code. It gives None for what is not Python."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the user has had those already
            tree, numbered = ast.parse(text), ast.parse(text)
            lambdas = _number_lambdas(tree, numbered, first=text.count("\n") + 2)
            module = compile(numbered, "", "exec", flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (SyntaxError, ValueError):
        return None
    nodes: dict[tuple[str, int], FunctionNode] = {("<lambda>", line): node for line, node in lambdas.items()}
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            nodes[node.name, first_line(node)] = node
    compiled: Compiled = {}
    for code in _codes_within(module):
        if found := nodes.get((code.co_name, code.co_firstlineno)):
            compiled.setdefault(code.co_name, []).append((found, code))
    return tree, compiled


def _number_lambdas(tree: ast.Module, copy: ast.Module, first: int) -> dict[int, ast.Lambda]:
    """Moves each lambda of a copy to a line of its own, since a line is all that its code tells of its node."""
    lambdas: dict[int, ast.Lambda] = {}
    for node, twin in zip(ast.walk(tree), ast.walk(copy), strict=True):
        if isinstance(node, ast.Lambda) and isinstance(twin, ast.Lambda):
            line = first + len(lambdas)
            twin.lineno = twin.end_lineno = line
            twin.col_offset = twin.end_col_offset = 0
            lambdas[line] = node
    return lambdas


def _codes_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _codes_within(constant)


def _does_the_same(code: CodeType, other: CodeType) -> bool:
    is_rewritten = "@pytest_ar" in code.co_names  # pytest puts code of its own in the place of each assert
    return is_rewritten or _essence(code) == _essence(other)


# These vary with line numbers, and with whether a name is known to be a module, which a cell cannot know.
_INCIDENTAL = {"NOP", "EXTENDED_ARG", "PUSH_NULL", "PRECALL", "NOT_TAKEN"}
_SYNONYMS = {"LOAD_METHOD": "LOAD_ATTR", "CALL_METHOD": "CALL_FUNCTION"}


def _essence(code: CodeType) -> list[object]:
    """Gives what a function's code does, whatever text stood around it."""
    steps: list[dis.Instruction] = []
    index_at = {}
    for step in dis.get_instructions(code):
        index_at[step.offset] = len(steps)
        if step.opname not in _INCIDENTAL:
            steps.append(step)
    essence: list[object] = [code.co_argcount, code.co_kwonlyargcount, code.co_varnames]
    for step in steps:
        is_jump = step.opcode in dis.hasjrel or step.opcode in dis.hasjabs
        argument = index_at.get(step.argval) if is_jump else step.argval
        if isinstance(argument, CodeType):
            argument = _essence(argument)
        essence.append((_SYNONYMS.get(step.opname, step.opname), type(argument), argument))
    return essence

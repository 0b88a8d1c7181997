"""Plays a few lines of a game, and says what each function gives on the way.

This one text runs in CPython on the user's functions, and in Grundy's Python at the end of the file that was written
from them. So it keeps to what both have, and only the function is sent: it imports what it needs by itself.
"""

from collections.abc import Callable, Iterator
from typing import Any

Arguments = tuple[Any, ...]
Function = Callable[..., Any]


def grundy_walk(rules: dict[str, Function], roots: list[Arguments], single: bool, calls: int) -> Iterator[str]:
    """Yields a call and what it gave, with a tab between. The roots are for start, if the rules have one."""
    import copy
    import dataclasses
    import enum
    import itertools

    from grundy import Move, Sum

    most_moves = 2000  # of one position
    moves_left = 30 * calls
    chance = 12345

    def describe(value: Any) -> str:
        """Leaves out what may rightly differ: the order of a set, the name of a class, the last bit of a float."""
        if isinstance(value, Move):
            return f"Move({describe(value.to)}, points={describe(value.points)}, again={bool(value.again)})"
        if isinstance(value, Sum):
            return "Sum(" + ", ".join(sorted(map(describe, value.parts))) + ")"
        if isinstance(value, enum.Enum) or type(value).__name__ == "Outcome":
            return describe(value.value)
        if isinstance(value, (tuple, list)):
            return "(" + ", ".join(map(describe, value)) + ")"
        if isinstance(value, (set, frozenset)):
            return "{" + ", ".join(sorted(map(describe, value))) + "}"
        if isinstance(value, dict):
            return describe({(key, describe(item)) for key, item in value.items()})
        if dataclasses.is_dataclass(value):
            return describe([getattr(value, field.name) for field in dataclasses.fields(value)])
        if isinstance(value, float):
            return f"{value:.9g}"
        if isinstance(value, int) and value.bit_length() > 64:
            return hex(value)
        return repr(value) if value is None or isinstance(value, (int, str)) else "an object"

    def snapshot(value: Any) -> Any:
        """A rule may yield a list, and then change it back."""
        if isinstance(value, Move):
            return Move(snapshot(value.to), None, value.points, value.again)
        if isinstance(value, Sum):
            return Sum(*map(snapshot, value.parts))
        return value if isinstance(value, (int, str)) else copy.deepcopy(value)

    def call(name: str, arguments: Arguments) -> tuple[Any, str]:
        """Gives what a function returns, or None if it raises, and the line that tells of it."""
        try:
            value = rules[name](*copy.deepcopy(arguments))
            if name not in ("moves", "left", "right"):
                told = describe(value)
            else:
                moves = [snapshot(move) for move in itertools.islice(value or (), most_moves)]
                by_text = {describe(move): move for move in moves}
                value = [by_text[text] for text in sorted(by_text)]
                told = "[" + ", ".join(sorted(by_text)) + "]" if len(moves) < most_moves else "many moves"
        except Exception as raised:
            if type(raised).__name__ in ("RecursionError", "MemoryError"):  # these depend on who runs the code
                raise
            value, told = None, "an exception"
        return value, f"{name}{describe(arguments)}\t{told}"

    def pick(items: Any) -> Any:
        nonlocal chance
        chance = (chance * 1103515245 + 12345) % 2**31
        return items[(chance >> 8) % len(items)]

    def arguments_of(position: Any) -> Arguments | None:
        if isinstance(position, Move):
            return arguments_of(position.to)
        if isinstance(position, Sum):
            return arguments_of(pick(sorted(position.parts, key=describe))) if position.parts else None
        return tuple(position) if isinstance(position, (tuple, list)) and not single else (position,)

    def frozen(value: Any) -> Any:
        if type(value) in (tuple, list):
            return tuple(map(frozen, value))
        return frozenset(value) if type(value) is set else value

    def line_from(root: Arguments) -> Iterator[str]:
        nonlocal moves_left
        arguments: Arguments | None = root
        if "start" in rules:
            first, line = call("start", root)
            yield line
            arguments = None if first is None else arguments_of(first)
        while arguments is not None and moves_left > 0:
            moves: list[Any] = []
            for name in rules:  # result comes before moves
                if name == "start":
                    continue
                value, line = call(name, arguments)
                if line.endswith("\tan exception"):  # rules that give lists may count on getting tuples back
                    value, line = call(name, frozen(arguments))
                yield line
                if name == "result" and value is not None:
                    return
                if name in ("moves", "left", "right"):
                    moves += value or []
            moves_left -= len(moves)
            arguments = arguments_of(pick(moves)) if moves else None

    most_lines, longest_line = 12, calls // 2
    lines = (itertools.islice(line_from(roots[i % len(roots)]), longest_line) for i in range(most_lines))
    return itertools.islice(itertools.chain.from_iterable(lines), calls)

"""Tells the user's own things from the standard library's, from Grundy's, and from other packages'."""

import sys
from pathlib import Path
from types import FunctionType, ModuleType

from .. import _rules


class Unfit(Exception):
    """A value cannot be carried over. Whoever knows where it is used makes a CarryError of this."""

    def __init__(self, reason: str, fix: str) -> None:
        self.reason = reason
        self.fix = fix


class Circular(Unfit):
    """A definition needs itself."""


def package_of(module_name: object) -> str:
    return str(module_name).partition(".")[0]


def is_standard(module_name: object) -> bool:
    return package_of(module_name) in sys.stdlib_module_names


def is_standard_code(function: FunctionType) -> bool:
    """Goes by its globals, since functools.wraps gives a function the __module__ of another."""
    return is_standard(function.__globals__.get("__name__"))


def is_installed(module_name: object) -> bool:
    file = getattr(sys.modules.get(package_of(module_name)), "__file__", None) or ""
    return not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts) and module_name != "__main__"


def is_grundy(module: ModuleType) -> bool:
    return module is _rules or getattr(module, "Move", None) is _rules.Move and module.__name__ == "grundy"


def grundy_name(value: object) -> str | None:
    """Gives the name under which a rule file imports a value from grundy, if it can."""
    for name, known in vars(_rules).items():
        is_ours = getattr(known, "__module__", None) in (_rules.__name__, "builtins")
        if known is value and is_ours and not name.startswith("_"):
            return name
    return None


def standard_name(value: object) -> tuple[str, str] | None:
    """Gives the module of the standard library that has a function or a class, and its name there."""
    name = getattr(value, "__name__", None)
    home = getattr(value, "__module__", None)
    if not isinstance(name, str) or not isinstance(home, str) or not is_standard(home):
        return None
    for module in (home.lstrip("_"), home):  # what is written in C says _heapq for heapq
        if getattr(sys.modules.get(module), name, None) is value:
            return module, name
    return None

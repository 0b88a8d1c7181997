"""Finds the program that does the solving."""

import functools
import os
import shutil
from pathlib import Path

from ._errors import Error

_NAME = "grundy.exe" if os.name == "nt" else "grundy"


def binary() -> str:
    """Gives the path of the command grundy: GRUNDY_BINARY if that is set, and else the one of this package."""
    found = os.environ.get("GRUNDY_BINARY") or _installed() or shutil.which(_NAME)
    if not found:
        raise Error("the command grundy was not found", "install the package with pip, or set GRUNDY_BINARY")
    return found


@functools.cache
def _installed() -> str | None:
    # Importing this takes longer than all the rest, and a rule file that wants only Move should not wait for it.
    from importlib import metadata

    site = Path(__file__).parent.parent
    # pip's record says where the script went, except under --target, which moves it afterwards.
    candidates = [site / "bin" / _NAME]
    for distribution in metadata.distributions(name="grundy", path=[str(site)]):
        candidates += [Path(file.locate()) for file in distribution.files or () if file.name == _NAME]
    return next((str(path.resolve()) for path in candidates if path.is_file()), None)

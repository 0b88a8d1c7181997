"""Pictures, which draw themselves in a notebook."""

import base64
import os
from collections.abc import Callable
from pathlib import Path

from ._errors import InputError
from ._process import Json

Artist = Callable[[str], Json]  # asks for a picture as "svg" or "png", and gives the reply


class Picture:
    """A plot, a board, a graph or a thermograph. `svg` is its text, and `str` gives a board in letters."""

    def __init__(self, reply: Json, artist: Artist | None = None) -> None:
        self.svg: str = reply["svg"]
        self._text: str = reply.get("text", "")
        self._artist = artist

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .svg or a .png file."""
        file = Path(path)
        ending = file.suffix.lower()
        if ending == ".svg":
            file.write_text(self.svg, encoding="utf-8")
        elif ending == ".png" and self._artist:
            file.write_bytes(base64.b64decode(self._artist("png")["png"]))
        else:
            endings = ".svg or .png" if self._artist else ".svg"
            raise InputError(f"this picture cannot be saved as {file.name}", f"end the name with {endings}")

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self._text.rstrip("\n") or "<a picture: show it in a notebook, or save it>"


def drawn(artist: Artist) -> Picture:
    return Picture(artist("svg"), artist)

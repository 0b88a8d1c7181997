"""What needs no open game: the values of expressions, and the list of built-in games."""

from collections.abc import Mapping

from . import _opening
from ._errors import Error
from ._game import Game
from ._positions import Context
from ._process import Json
from ._ranges import Ranges
from ._results import Form, Result, plain_reader
from ._session import RULES_FILE, Session, at_users_lines

_READER = plain_reader(Context())


def _ask_once(op: str, request: Json, timeout: float | None = None) -> Json:
    session = Session({}, None, None, progress=True, compare=False)
    try:
        return session.call(op, request, timeout=timeout)
    finally:
        session.close()


def value(
    expression: str,
    *,
    compare: str | None = None,
    games: Mapping[str, Game] | None = None,
    memory: int | str | None = None,
    timeout: float | None = None,
) -> Form:
    """Gives the canonical form of an expression, such as "{2|-1} + nim(3, 5)", and what follows from it.

    It may call the built-in games, and those of `games` by their names there. With `compare`, the field of that name
    says how it stands to another expression: "<", "=", ">" or "||". In a notebook it draws its thermograph.
    """
    request = {
        "expression": str(expression),
        "compare": "" if compare is None else str(compare) or "()",
        "opened": {name: game._session.whole_opening() for name, game in (games or {}).items()},
        "limits": _opening.limits_of(memory=memory),
    }
    sessions = [game._session for game in (games or {}).values()]
    try:
        reply = _ask_once("value", request | {"draw": "svg"}, timeout)
    except Error as error:
        raise _at_users_line(error, sessions) from None
    for session in sessions:
        session.raise_fault()
        anywhere = Ranges(session, (), {})
        session.compare(anywhere.examples, anywhere.through_start)

    def artist(form: str) -> Json:
        return reply if form == "svg" else _ask_once("value", request | {"draw": form}, timeout)

    return Form(reply["response"], _READER, reply["text"], artist)


def _at_users_line(error: Error, sessions: list[Session]) -> Error:
    """Every carried file has one name, so the one at fault is told by the text of its line."""
    place = error.place
    for rules in filter(None, (session.rules for session in sessions)):
        texts = rules.writer.text.split("\n")
        if place and place.file == RULES_FILE and texts[place.line - 1 : place.line] == [place.source]:
            notes = [at_users_lines(note, {RULES_FILE: rules}) for note in error.notes]
            return type(error)(error.message, error.fix, rules.place(place.line), notes)
    return error


def games() -> dict[str, Result]:
    """Gives each built-in game by its name, with its `rules`, `position`, `example` and `source`."""
    listed = _ask_once("games", {"source": True})["response"]["games"]
    return {game["name"]: Result(game, _READER) for game in listed}

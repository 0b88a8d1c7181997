"""Game, and its methods that are about one position."""

import os
from collections.abc import Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _opening
from ._arguments import Located, Played
from ._carry.rules import MARKED_PARTS, NAMED_PARTS, Function
from ._errors import InputError, LimitError
from ._findings import GameGraph
from ._match import Level, Match
from ._picture import Picture, drawn
from ._process import Json
from ._progress import ProgressOption
from ._ranges import Expression, Ranges
from ._results import Answer, Choice, Valued
from ._rules import LOSS
from ._session import Session, nanoseconds
from ._studies import Path, Studies, whole_path

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

Side = Literal["left", "right"]


class Where(TypedDict, total=False):
    """What may stand beside a position."""

    after: Played  # the moves played from it, such as "4453" or ["a1", "b2"]
    at: bool  # it fills the parameters of moves, even if there is a start
    turn: Side  # who is to move, in a partizan game


class Game(Studies):
    """A game, with all that has been solved of it. It has a process of its own until it is closed or collected.

    The rules are a function `moves`, with any others by keyword: `result`, `start`, `canonical`, `show`, `left`,
    `right`, `instead_of_draw` and `draws_board`. Or they are a module, the path of a rule file, a graph file or a saved
    table, the name of a built-in game, a heap game's code, or the text of a rule file as `source`.

    Functions are taken as they are now, with the helpers, classes and constants that they use. Unless `compare` is
    false, they are also called on a sample of positions, to make sure that Grundy's copy does the same.
    """

    def __init__(
        self,
        rules: Function | ModuleType | Path | object = None,
        /,
        *more: Function,
        source: str | None = None,
        misere: bool | None = None,
        scoring: bool = False,
        turn: Side | None = None,
        set: Mapping[str, object] | None = None,
        search: bool = False,
        native: bool = True,
        threads: int | None = None,
        memory: int | str | None = None,
        timeout: float | None = None,
        max_depth: int | None = None,
        max_calls: int | None = None,
        call_timeout: float | None = None,
        graph_file: Mapping[str, object] | None = None,
        progress: ProgressOption = True,
        compare: bool = True,
        **functions: Function | None,
    ) -> None:
        if unknown := functions.keys() - {*NAMED_PARTS, *MARKED_PARTS}:
            raise TypeError(f"Game has no keyword argument {min(unknown)!r}; for a setting, write set={{...}}")
        opening: Json = {}
        carried = None
        if source is None and not isinstance(rules, str | os.PathLike):
            carried = _opening.rules_of(rules, more, functions, scoring, has_misere=misere is not None)
        elif more or functions or scoring or source is not None and rules is not None:
            raise TypeError("a rule file or a built-in game is whole: no functions, source or scoring go with it")
        elif isinstance(rules, str | os.PathLike):
            opening["game"] = _opening.name_of(rules)
        else:
            opening["rules"] = source or "\n"
        opening |= {
            "set": _opening.settings_of(set or {}, carried),
            "misere": misere,
            "turn": turn or "",
            "search": search,
            "no_native": not native,
            "graph_file": {name.replace("_", ""): option for name, option in (graph_file or {}).items()},
            "limits": _opening.limits_of(
                threads=threads,
                memory=memory,
                maxDepth=max_depth,
                maxCalls=max_calls,
                callTimeout=nanoseconds(call_timeout),
            ),
        }
        self._session = Session(opening, carried, timeout, progress, compare)
        try:
            self._session.open({})
        except BaseException:
            self.close()  # a traceback that is kept, as a notebook's is, would keep the process too
            raise

    @property
    def source(self) -> str:
        """The rule file that is solved. The command grundy can run it too."""
        return str(self._session.about["source"])

    def close(self) -> None:
        """Ends the process, and so releases what has been solved."""
        self._session.close()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError("a Game has a process, and cannot be copied or pickled: make one in each worker")

    def __repr__(self) -> str:
        about = self._session.about
        entry = "start" if "start" in about else "moves"
        name = "" if self._session.rules else f" {about['name']}"
        return f"<grundy.Game{name} with {entry}({', '.join(about[entry]['names'])})>"

    def _locate(self, position: tuple[object, ...], where: Where) -> Located:
        if unknown := where.keys() - Where.__annotations__.keys():
            raise TypeError(f"there is no keyword argument {min(unknown)!r}; a position's values go by their order")
        return Located(self._session, position, where.get("at"), where.get("after"), where.get("turn"))

    def solve(
        self,
        *position: object,
        moves: bool = False,
        line: bool = False,
        explain: bool = False,
        genus: bool = False,
        quick: bool = False,
        best: int | None = None,
        answer: Expression = "",
        timeout: float | None = None,
        **where: "Unpack[Where]",
    ) -> Answer:
        """Says who wins, and how. The position is arguments of start or of moves, a Sum, or one that Grundy gave."""
        located = self._locate(position, where)
        request: Json = {"moves": moves, "line": line, "explain": explain, "genus": genus, "quick": quick, "best": best}
        if answer:
            request["answer"] = Ranges(self._session, (), {"at": located.at}).answer(answer)
        reply = located.ask("solve", request, timeout)
        response = reply["response"]

        def artist(form: str) -> Json:
            return located.ask("solve", {"draw": form}, timeout)

        has_plot = "thermograph" in response
        return Answer(response, located.reader(response), reply["text"], artist if has_plot else None)

    def best_move(
        self, *position: object, quick: bool = False, timeout: float | None = None, **where: "Unpack[Where]"
    ) -> Choice | None:
        """Gives a perfect move: the quickest win, or the slowest loss. It gives None once play has ended."""
        answer = self.solve(*position, quick=quick, best=1, timeout=timeout, **where)
        if "outcome" not in answer:
            raise InputError("a best move needs to know who is to move", 'add turn="left" or turn="right"')
        if answer.best:
            return answer.best[0]
        # A theory or a pruned search may name no move where all of them lose.
        legal = self.moves(*position, **where)
        if legal and answer.outcome is not LOSS:
            raise LimitError(f"{answer.method} gives the outcome, but no move", "make the Game with search=True")
        return legal[0] if legal else None

    def moves(self, *position: object, **where: "Unpack[Where]") -> list[Choice]:
        """Lists the legal moves, in the order of the rules. It solves nothing."""
        located = self._locate(position, where)
        return located.choices(located.ask("moves", {"list": True})["response"])

    def position(self, *position: object, **where: "Unpack[Where]") -> Any:
        """Gives the position that start makes, or that the moves of `after` lead to."""
        located = self._locate(position, where)
        return located.position_of(located.ask("moves", {})["response"])

    def play(
        self, *position: object, level: Level = "perfect", seed: int | None = None, **where: "Unpack[Where]"
    ) -> Match:
        """Starts a match, in which either side's moves can be made by you or by the machine."""
        return Match(self._locate(position, where), level, seed)

    def draw(self, *position: object, **where: "Unpack[Where]") -> Picture:
        """Draws a position's board."""
        located = self._locate(position, where)
        return drawn(lambda form: located.ask("draw", {"draw": form}))

    def graph(
        self, *position: object, depth: int = 0, timeout: float | None = None, **where: "Unpack[Where]"
    ) -> GameGraph:
        """Gives the positions that play can reach, as deep as stays readable. In a notebook it draws itself."""
        located = self._locate(position, where)
        reply = located.ask("graph", {"depth": depth}, timeout)
        return GameGraph(reply, located.reader({}))

    def build(self, *position: object, output: Path, at: bool | None = None, timeout: float | None = None) -> Valued:
        """Solves all that play can reach, and saves it as a strategy table, which `Game(path)` opens."""
        path = whole_path(output)
        own = self._session.opening.get("game")
        if own and os.path.exists(own) and os.path.exists(path) and os.path.samefile(own, path):
            raise InputError(f"{path} is the file that this game is read from", "name another")
        located = Located(self._session, position, at, None, None)
        located.compare(now=True)  # a wrong table would outlast the error
        return Valued(located.ask("build", {"output": path}, timeout)["response"], located.reader({}))

"""Grundy solves two-player games from their rules.

    import grundy

    def moves(n):
        return [n - k for k in (2, 3, 5) if k <= n]

    game = grundy.Game(moves)
    game.solve(16).outcome           # grundy.WIN
    game.table(range(30))            # rows
    game.pattern().losing.formula    # 'n % 7 < 2'

`from grundy import *` gives only the names that a rule file may import, as it does in Grundy's own Python.
"""

# The files:
#
#   _rules.py       the names for rule files; it is python/grundy.py
#   _game.py        Game; _studies.py has its methods on many positions, and _match.py a match against it
#   _calculator.py  what needs no game: value and games
#   _opening.py     what Game is given, as a request to open it
#   _session.py     an open game: its process, its lock, and its errors at the user's lines
#   _process.py     the protocol; _binary.py finds the program, and _progress.py shows how far it has come
#   _carry/         writes live functions as a rule file
#   _compare.py     holds that file against the functions, by the lines of play of _walk.py
#   _arguments.py   positions in requests; _ranges.py has ranges, and _positions.py the values of both
#   _guesses.py     guesses in requests
#   _results.py     what comes back, with more in _findings.py, _table.py and _picture.py

from typing import TYPE_CHECKING

from . import _rules
from ._calculator import games as games
from ._calculator import value as value
from ._errors import CarryError as CarryError
from ._errors import Error as Error
from ._errors import GrundyWarning as GrundyWarning
from ._errors import InputError as InputError
from ._errors import LimitError as LimitError
from ._findings import Pattern as Pattern
from ._findings import Verdict as Verdict
from ._game import Game as Game
from ._match import Match as Match
from ._picture import Picture as Picture
from ._progress import Progress as Progress
from ._results import Answer as Answer
from ._results import Choice as Choice
from ._results import Counterexample as Counterexample
from ._results import Formula as Formula
from ._results import Result as Result
from ._rules import DRAW as DRAW
from ._rules import LOSS as LOSS
from ._rules import WIN as WIN
from ._rules import Graph as Graph
from ._rules import Grid as Grid
from ._rules import Heaps as Heaps
from ._rules import Hexagons as Hexagons
from ._rules import Move as Move
from ._rules import Network as Network
from ._rules import Outcome as Outcome
from ._rules import Permutation as Permutation
from ._rules import Pits as Pits
from ._rules import Player as Player
from ._rules import Row as Row
from ._rules import Squares as Squares
from ._rules import Sum as Sum
from ._rules import TextGrid as TextGrid
from ._rules import Tree as Tree
from ._rules import draws_board as draws_board
from ._rules import ends_game as ends_game
from ._rules import ends_part as ends_part
from ._rules import instead_of_draw as instead_of_draw
from ._table import Table as Table
from ._table import TableRow as TableRow

if not TYPE_CHECKING:  # to a type checker this would make every misspelt name look right
    __getattr__ = _rules.__getattr__  # it gives __all__

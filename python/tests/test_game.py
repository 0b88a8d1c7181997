"""What a game can be asked, and how positions go back and forth."""

import collections
import copy
import dataclasses
import enum
import pickle
import typing
from xml.etree import ElementTree

import grundy
from grundy import DRAW, LOSS, WIN, Move, Sum
from support import PATIENCE, ROOT, Case, marbles, needs, python, run_cell


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


class Cell(typing.NamedTuple):
    x: int
    y: int


@dataclasses.dataclass(frozen=True)
class Board:
    cell: Cell
    colour: Colour


def left(n):
    return [n - 1] if n >= 1 else []


def right(n):
    return [n - 2] if n >= 2 else []


class Positions(Case):
    def test_every_kind_of_value_comes_back_as_it_went(self):
        game = self.game(lambda n, held: [(n - 1, held)] if n else [])
        for held in [
            *(None, True, -(7**6000), "é\t\"'+ 1..2", (), ((1,),), [1, [2]], frozenset({(1, 2)}), {3}),
            *({"a": [1]}, collections.Counter("aab"), collections.defaultdict(int, {1: 2})),
            *(Colour.BLUE, Cell(1, 2), Board(Cell(0, 1), Colour.RED)),
        ]:
            with self.subTest(type(held).__name__):
                to = game.solve(2, held).best[0].to
                self.assertTrue(to == (1, held) and type(to[1]) is type(held))
                self.assertTrue(game.solve(to).position == game.solve(*to).position == to)
                self.assertTrue(copy.deepcopy(to) == pickle.loads(pickle.dumps(to)) == to)

    def test_a_position_that_came_back_does_not_go_through_start(self):
        game = self.game(marbles, start=lambda n: 2 * n)
        answer = game.solve(8)
        move = answer.best[0]
        self.assertEqual((answer.input, answer.position, move.to), ((8,), 16, 14))
        for again in (game.solve(move), game.solve(move.to), game.solve(14, at=True), game.solve(game.table([7])[0])):
            self.assertEqual(again.position, 14)
        self.assertEqual(game.solve(move.to, at=False).position, 28)
        self.assertEqual(game.solve(Sum(move.to, move.to)).position, Sum(14, 14))

    def test_a_position_remembers_the_globals_of_its_start(self):
        rules = run_cell("""
            def start(n, k):
                global most
                most = k
                return n
            def moves(n): return range(max(0, n - most), n)
        """)
        game = self.game(rules["moves"], rules["start"])
        self.error_of(grundy.InputError, game.solve, 5, at=True)
        by_two = game.solve(10, 2).best[0].to
        row = game.table([7], [4])[0]
        by_three = game.solve(10, 3).best[0].to
        self.assertEqual([game.solve(p).grundy for p in (by_two, by_three, row, by_two)], [0, 0, 2, 0])
        self.assertEqual(game.solve(10, at=True).grundy, 1)

    def test_a_partizan_position_remembers_whose_turn_it_is(self):
        game = self.game(left, right, turn="left")
        self.assertEqual(game.solve(game.solve(4).best[0].to).turn, "right")
        self.assertEqual([game.solve(step).turn for step in game.solve(4, line=True).line], ["right", "left", "right"])
        self.assertEqual([game.solve(node).turn for node in game.graph(1).nodes], ["left", "right"])
        self.assertEqual([game.solve(1, turn=turn).outcome for turn in ("left", "right")], [WIN, LOSS])

    def test_sums(self):
        game = self.game(marbles)
        to = game.solve(Sum(4, 6)).best[0].to
        self.assertEqual((to, game.solve(to).outcome), (Sum(4, 4), LOSS))

    def test_classes_that_only_a_file_has(self):
        source = (
            "import dataclasses, enum\nclass Side(enum.Enum):\n    A = 1\n@dataclasses.dataclass(frozen=True)\n"
            "class P:\n    n: int\n    side: Side\ndef start(n): return P(n, Side.A)\n"
            "def moves(p): return [P(p.n - 1, p.side)] * (p.n > 0)\n"
        )
        game = self.game(source=source)
        to = game.solve(3).best[0].to
        self.assertEqual((repr(to), game.solve(to).outcome), ("P(n=2, side=Side.A)", LOSS))

    def test_the_moves_played(self):
        game = self.game("connect-four")
        position = game.position(7, 6, after="4453")
        for after in (4453, [4, 4, 5, 3], "column 4, 4, 5, 3"):
            self.assertEqual(game.position(7, 6, after=after), position)
        self.assertEqual(game.position(*position), position)
        first = game.moves(7, 6)[3]
        self.assertEqual(game.position(first, after=[4, 5, 3]), position)
        self.assertEqual(game.position(7, 6, after=[first.to, first, 5, 3]), position)
        self.assertIn("move 7 (4) is illegal", str(self.error_of(ValueError, game.solve, 7, 6, after="44444441")))

    def test_bad_input_says_what_is_wrong(self):
        game = self.game(marbles)
        for ask, words in [
            (lambda: game.solve(1.5), "float"),
            (lambda: game.solve(object()), "cannot hold"),
            (lambda: game.solve(), "missing"),
            (lambda: game.solve(5, quick=True, moves=True), "quick=True"),
            (lambda: game.solve(5, timeout=-1), "seconds"),
            (lambda: game.table(range(3), of="score"), "drop of="),
            (lambda: game.check(range(9)), "nothing to check"),
            (lambda: grundy.Game("nimm"), "did you mean nim"),
            (lambda: grundy.Game(left=left), "both left and right"),
            (lambda: grundy.Game(marbles, memory="lots"), "not a size"),
        ]:
            self.assertIn(words, str(self.error_of(grundy.InputError, ask)))
        self.error_of(TypeError, game.solve, n=3)
        self.error_of(TypeError, game.table, range(3), lenght=2)
        self.assertEqual(game.solve(16).outcome, WIN)


class Asking(Case):
    def test_solve(self):
        answer = self.game(marbles).solve(16, moves=True, line=True, explain=True, answer=lambda n, grundy: n + grundy)
        self.assertEqual((answer.outcome, answer.grundy, answer["remoteness"], answer.score), (WIN, 1, 5, None))
        self.assertEqual([(move.to, move.outcome) for move in answer.moves], [(14, WIN), (13, LOSS), (11, LOSS)])
        self.assertEqual((len(answer.line), answer.answer), (5, 17))
        self.assertIn("the player to move wins in 5 moves", str(answer))
        self.assertEqual(dict(pickle.loads(pickle.dumps(answer))), dict(answer))
        self.assertFalse(hasattr(answer, "outcom"))

    def test_tables(self):
        game = self.game(lambda a, score: [(a - k, score) for k in range(1, score + 1) if k <= a])
        most = 7
        for rows in (
            game.table(range(8), 2, only="losing"),
            game.table(range(0, 8, 3), [2]),
            game.table(over=[(0, 2), (3, 2), (6, 2)]),
            game.table(range(20), 2, where=lambda n, k: n % (k + 1) == 0 and n < most),
        ):
            self.assertEqual([(row.a, row.outcome) for row in rows], [(0, LOSS), (3, LOSS), (6, LOSS)])
        self.assertEqual(game.table(range(0), 2), [])
        self.assertEqual(game.table(range(3), 1).text("bfile"), "0 0\n1 1\n2 0\n")
        self.assertEqual(len(game.table(range(2500), 1)), 2500)
        self.assertEqual(dict(self.game(marbles).count(range(7 * 10**17))), {"win": 5e17, "loss": 2e17, "draw": 0})

    def test_from_rules_to_a_proof_and_a_program(self):
        game = self.game(marbles)
        proof = self.folder() / "marbles.proof"
        pattern = game.pattern(certificate=proof, budget=PATIENCE)
        self.assertEqual((pattern.losing.formula, pattern.losing.status), ("n % 7 < 2", "proved"))
        self.assertTrue(game.verify(proof))
        self.assertFalse(self.game(lambda n: [n - 1] if n else []).verify(proof))
        self.assertIn("bool losing(", pattern.emit("cpp"))
        program = game.pattern(main=True, words=("Ann", "Bob"), budget=PATIENCE).emit()
        self.assertEqual(python("-c", program, input="700000000000\n"), "Bob\n")
        tests = game.sample(range(99), count=1, words=("Ann", "Bob"))
        self.assertEqual(python("-c", program, input=tests.input), tests.answers)

    def test_an_obstacle_to_a_proof_is_at_the_users_line(self):
        moves = run_cell("\n\ndef moves(n):\n    return [n - int(c) for c in str(n) if c != '0']")["moves"]
        verdict = self.game(moves).check(range(30), losing="n % 10 == 0", budget=PATIENCE)
        self.assertEqual(dict(verdict.obstacle.place), {"file": moves.__code__.co_filename, "line": 4})
        self.assertNotIn("rules.py", repr(verdict) + str(verdict))

    def test_guesses(self):
        game = self.game(marbles)
        wrong = game.check(losing=lambda n: n % 7 == 0, budget=PATIENCE).counterexample
        self.assertEqual((wrong.position, wrong.expected, wrong.got), (1, True, False))
        period = 7
        self.assertEqual(game.prove(range(50), grundy=lambda x: x % period // 2, budget=PATIENCE).status, "proved")

        def with_statements(n):
            while n >= period:
                n -= period
            return n < 2

        self.assertEqual(game.check(range(50), losing=with_statements, budget=PATIENCE).status, "checked")
        self.error_of(grundy.InputError, game.prove, range(50), losing=with_statements)
        self.assertFalse(game.check(range(50), losing="n % 7 < 3"))

    def test_a_guess_gets_the_same_arguments_as_an_expression_and_in_a_file(self):
        def same(value):
            return value

        most = 2
        heaps = self.game(lambda *a: [a[:i] + (k,) + a[i + 1 :] for i in (0, 1) for k in range(a[i])[-most:]])
        for guess in (
            lambda a: a[0] % 3 == a[1] % 3,
            lambda h: same(h[0] % 3 == h[1] % 3),
            lambda *h: h[0] % 3 == h[1] % 3,
            lambda *h: same(h[0] % 3 == h[1] % 3),
        ):
            self.assertTrue(heaps.check(range(5), len=2, losing=guess, budget=1))
        swept = {"most": range(1, 4)}
        self.assertTrue(
            heaps.check(range(5), len=2, sweep=swept, losing=lambda most, a: same(a[0] - a[1]) % (most + 1) == 0)
        )
        pair = self.game(lambda k, n: [(k, n - 1)] if n else [])
        for guess in (lambda n, k: n % 2 == 0, lambda n, k: same(n) % 2 == 0, lambda _, m: same(m) % 2 == 0):
            self.assertTrue(pair.check(range(4), range(4), losing=guess))

    def test_a_sweep(self):
        game = self.game("subtraction", set={"takes": [1, 2]})
        self.assertEqual(game.period().sequence[:4], (0, 1, 2, 0))
        most = 2
        rows = self.game(lambda n: range(max(0, n - most), n)).table(6, sweep={"most": range(1, 5)})
        self.assertEqual([(row.most, row.grundy) for row in rows], [(1, 0), (2, 0), (3, 2), (4, 1)])

    def test_periods_quotients_and_values(self):
        kayles = self.game("0.77").period()
        self.assertEqual((kayles.status, kayles.preperiod, kayles.period), ("proved", 71, 12))
        self.assertEqual(self.game(lambda k, n: [(k, m) for m in range(max(0, n - k), n)]).period(4, ...).period, 5)
        self.assertEqual(self.game("0.75").quotient().order, 8)
        sides = self.game(left=left, right=right)
        self.assertEqual([row.value for row in sides.table(range(3))], ["0", "1", "{1|0}"])
        self.assertEqual(sides.solve(sides.solve(2).left_best[0].to).value, "1")
        value = grundy.value("own(2) - 1/2", games={"own": sides}, compare="0")
        self.assertEqual((value.value, value.class_, value.temperature, value.compare), ("+-1/2", "N", "1/2", "||"))
        self.assertIn("heap", grundy.games()["nim"].position)

    def test_a_saved_table_and_a_graph_file(self):
        folder = self.folder()
        self.assertEqual(self.game(marbles).build(30, output=folder / "marbles.grundy").outcome, WIN)
        saved = self.game(folder / "marbles.grundy")
        self.assertEqual((saved.solve(14).outcome, saved.solve().position), (LOSS, 30))
        self.assertIn("table", saved.solve(14).method)
        self.error_of(grundy.InputError, saved.build, 30, output=folder / "marbles.grundy")
        (folder / "edges.csv").write_text("from,to\na,b\nb,7\n7,c\n")
        graph = self.game(folder / "edges.csv")
        self.assertEqual([graph.solve(node).outcome for node in ("a", "b", 7)], [WIN, LOSS, WIN])
        self.assertEqual(graph.solve(graph.best_move("a")).outcome, LOSS)

    def test_a_match(self):
        game = self.game("tictactoe")
        match = game.play(after="b2")
        while not match.over:
            self.assertEqual(match.reply().to, match.position)
        self.assertEqual((match.winner, len(match.history), game.solve(match.position).outcome), (None, 8, DRAW))
        self.assertIsNone(game.best_move(match.position))
        match = self.game(marbles).play(7).move(2)
        self.assertIn("no move leads from 2 to 1", str(self.error_of(ValueError, match.move, 1)))
        self.assertEqual((match.reply().to, match.winner, len(match.review)), (0, 1, 0))
        self.assertEqual(match.undo().move(match.moves()[0]).winner, 1)


class Showing(Case):
    def test_pictures_are_svg_and_can_be_saved(self):
        game, folder = self.game(marbles), self.folder()
        pictures = [game.plot(range(30)), game.draw(5), game.period().plot(), grundy.value("{2|-1}").plot()]
        for picture in [*pictures, game.graph(7), self.game(left, right).solve(2).plot()]:
            self.assertTrue(ElementTree.fromstring(picture._repr_svg_()).tag.endswith("svg"))
        for picture in pictures:
            picture.save(folder / "picture.png")
            self.assertTrue((folder / "picture.png").read_bytes().startswith(b"\x89PNG"))

    def test_users_text_stays_text(self):
        markup = "<script>x</script>"
        game = self.game(lambda s: [Move(s[1:], label=markup)] if s == markup else [])
        for shown in (game.solve(markup), game.table([markup]), game.graph(markup), game.play(markup)):
            self.assertNotIn("<script", shown._repr_html_())
        self.assertIn("&lt;script", game.table([markup])._repr_html_())
        for picture in (game.graph(markup), game.draw(markup)):
            self.assertNotIn("<script", picture._repr_svg_())

    def test_a_table_of_two_ranges_is_a_grid(self):
        grid = ElementTree.fromstring(self.game("wythoff").table(range(2), range(3))._repr_html_())
        self.assertEqual([[cell.text for cell in row][1:] for row in grid], [list("012"), list("012"), list("120")])

    @needs("pandas")
    def test_rows_go_into_pandas_and_its_numbers_come_back(self):
        import pandas

        game = self.game(marbles)
        frame = pandas.DataFrame(game.table(range(14)))
        self.assertEqual(list(frame.columns)[:3], ["n", "outcome", "grundy"])
        self.assertEqual(frame.groupby("outcome").size().to_dict(), {LOSS: 4, WIN: 10})
        self.assertEqual([row.grundy for row in game.table(frame.n)], list(frame.grundy))
        self.assertEqual(game.solve(frame.n[6]).grundy, 3)


class RuleFiles(Case):
    def test_the_star_brings_what_it_does_from_the_lone_file(self):
        script = "Player = Game = 1\nfrom grundy import *\nprint(Player, Game, [n for n in dir() if n[0] != '_'])"
        alone = python("-S", "-c", script, env={"PYTHONPATH": str(ROOT / "python")})
        self.assertIn("'Move'", alone)
        self.assertTrue(alone.startswith("1 1 "))
        self.assertEqual(python("-c", script), alone)

    def test_a_file_that_imports_grundy_whole_works_in_both_worlds(self):
        path = self.folder() / "whole.py"
        path.write_text(
            "import grundy\ndef result(n): return grundy.WIN if n == 0 else None\n"
            "def moves(n): return [grundy.Move(n - 1, 'one')]\n"
            "if __name__ == '__main__': print(grundy.Game(moves, result).solve(3).outcome.value)\n"
        )
        self.assertEqual(python(str(path)), "loss\n")
        self.assertIn('"outcome": "loss"', python("-m", "grundy", "solve", str(path), "3", "--json"))

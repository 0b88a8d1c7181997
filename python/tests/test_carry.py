"""Functions are taken as they stand, or refused by name."""

import importlib
import os
import sys
import unittest
import warnings
from pathlib import Path

import grundy
from grundy import LOSS, WIN
from support import PATIENCE, Case, plain_grundy, python, run_cell


class Carrying(Case):
    def test_values_are_those_of_the_real_functions(self):
        cases = Path(__file__).with_name("carried.txt").read_text(encoding="utf-8").split("\n== ")[1:]
        self.assertGreater(len(cases), 20)
        for case in cases:
            title, _, text = case.partition("\n")
            with self.subTest(title), warnings.catch_warnings():
                warnings.simplefilter("error")
                namespace = None
                for cell in text.split("## cell\n"):
                    namespace = run_cell(cell, namespace)
                moves = namespace["moves"]
                # Without the comparison, so that a fault cannot hide behind its refusal; and then with it.
                rows = self.game(moves, compare=False).table(range(25))
                self.assertEqual([row.grundy for row in rows], list(map(plain_grundy(moves), range(25))))
                self.assertEqual(self.game(moves).solve(24).grundy, rows[24].grundy)

    def modules(self, **texts):
        folder = self.folder()
        for name, text in texts.items():
            (folder / f"{name}.py").write_text(text)
            self.addCleanup(sys.modules.pop, name, None)
        sys.path.insert(0, str(folder))
        self.addCleanup(sys.path.remove, str(folder))
        return [importlib.import_module(name) for name in texts]

    def test_a_module_brings_its_other_rules_and_modules(self):
        *_, rules = self.modules(
            first="K = 1\ndef less(n): return n - K\n",
            second="K = 3\ndef less(n): return n - K\n",
            both="import first, second as other\nmisere = True\nK = 0\ndef start(n): return 2 * n\n"
            "def moves(n):\n    less = 0\n    return [m for m in (first.less(n), other.less(n)) if m >= K + less]\n",
        )
        self.assertEqual({row.outcome for row in self.game(rules).table(range(9))}, {WIN})
        self.assertEqual({row.outcome for row in self.game(rules, misere=False).table(range(9))}, {LOSS})

    def test_a_file_that_was_edited_is_refused_until_it_is_reloaded(self):
        (rules,) = self.modules(edited="def moves(n): return [n - 1] * (n > 0)\n")
        Path(rules.__file__).write_text("def moves(n): return [n - 2] * (n > 1)  # now two\n")
        self.assertIn("has changed since it was run", str(self.error_of(grundy.CarryError, grundy.Game, rules)))
        self.assertEqual(self.game(importlib.reload(rules)).solve(1).outcome, LOSS)

    def test_decorators_of_grundy_are_kept(self):
        rules = run_cell("""
            import grundy
            def moves(w, h):
                yield from (grundy.Sum((x, h), (w - x, h)) for x in range(1, w))
                yield from (grundy.Sum((w, y), (w, h - y)) for y in range(1, h))
            over = grundy.ends_game(lambda w, h: grundy.LOSS if w == h == 1 else None)
            @grundy.draws_board
            def board(w, h): return grundy.Squares(["#" * w] * h, note="a bar")
        """)
        game = self.game(rules["moves"], rules["board"], result=rules["over"])
        self.assertEqual([game.solve(*bar).outcome for bar in [(2, 2), (3, 2), (4, 2)]], [LOSS, LOSS, WIN])
        self.assertIn("a bar", game.draw(2, 2).svg)

    def test_annotations_say_what_the_ranges_are(self):
        rules = run_cell("""
            import grundy as g
            Order = g.Permutation
            def moves(p: Order): return [p[1:]] if p and p[0] == min(p) else []
        """)
        self.assertEqual(len(self.game(rules["moves"]).table(len=3)), 6)

    def test_python_dash_c(self):
        script = "import grundy\nk = 3\nprint(grundy.Game(lambda n: range(max(0, n - k), n)).solve(8).outcome)"
        self.assertEqual(python("-c", script), "Outcome.LOSS\n")

    @unittest.skipIf(sys.platform == "win32", "it needs a terminal")
    def test_the_console(self):
        typed = (
            "import functools, grundy\ndef moves(n): return []\n\n@functools.cache\ndef moves(n):\n"
            "    return range(max(0, n - 3), n)\n\nprint('is', grundy.Game(moves).solve(9).grundy)\nexit()\n"
        )
        console = "import os, pty, sys; os.environ['PYTHON_BASIC_REPL'] = '1'; pty.spawn([sys.executable, '-q'])"
        home = {**os.environ, "HOME": str(self.folder())}  # for its history
        self.assertIn("is 1", python("-c", console, input=typed, env=home))


class Refusals(Case):
    def test_what_cannot_be_carried_is_named_with_its_line(self):
        for setup, use, words in [
            ("import threading; lock = threading.Lock()", "lock", "lock cannot be carried over"),
            ("takes = (k for k in (1, 2))", "takes", "can be read only once"),
            ("import os", "os.environ", "os cannot be carried over"),
            ("import random; dice = random.Random(1)", "dice.random()", "dice cannot be carried over"),
            ("helper = eval('lambda: 1')", "helper()", "has not kept the source"),
            ("Hand = type('Hand', (list,), {}); hand = Hand()", "hand", "derives from a built-in"),
            ("loop = []; loop.append(loop)", "loop", "holds itself"),
            ("sieve = [True] * 300_000", "sieve[n]", "sieve cannot be carried over: it is too large"),
            ("import grundy", "grundy.Game", "grundy.Game cannot be carried over"),
        ]:
            with self.subTest(setup):
                moves = run_cell(f"{setup}\ndef moves(n):\n    return [] if {use} else []\n")["moves"]
                error = self.error_of(grundy.CarryError, grundy.Game, moves)
                self.assertIn(words, str(error))
                self.assertEqual((error.file, error.line), (moves.__code__.co_filename, 3))

    def test_an_error_in_the_rules_points_at_the_users_line(self):
        helper = run_cell("\n\ndef share(n):\n    # ten of them\n    return 10 // (n - 3)\n")
        moves = run_cell("def moves(n): return [n - 1] if share(n) else []", helper)["moves"]
        try:
            self.game(moves).solve(6)
        except grundy.InputError as raised:
            error, last = raised, raised.__traceback__
        while last.tb_next:
            last = last.tb_next
        file = helper["share"].__code__.co_filename
        self.assertEqual((error.file, error.line), (file, 5))
        self.assertEqual((last.tb_frame.f_code.co_filename, last.tb_lineno), (file, 5))
        self.assertIn(f"share was called at {moves.__code__.co_filename}, line 1", str(error))

    def test_a_setting_is_refused_if_a_constant_was_worked_out_from_it(self):
        cell = "MOST = 3\nTAKES = range(1, MOST)\ndef moves(n): return [n - k for k in [*TAKES, MOST] if k <= n]"
        moves = run_cell(cell)["moves"]
        self.assertIn(
            "TAKES was worked out", str(self.error_of(grundy.CarryError, grundy.Game, moves, set={"MOST": 5}))
        )
        self.assertEqual(self.game(moves, set={"TAKES": ()}).solve(2).outcome, LOSS)

    def test_a_result_that_is_not_passed_gets_a_warning(self):
        rules = run_cell("def moves(n): return range(n)\ndef result(n): return None")
        with self.assertWarnsRegex(grundy.GrundyWarning, "result=result"):
            self.game(rules["moves"])


class Comparing(Case):
    STALE = """
        import functools
        @functools.cache
        def most(): return MOST
        MOST = 2; most(); MOST = 3
        def moves(n): return range(max(0, n - most()), n)
    """

    def test_rules_that_do_something_else_in_grundy_give_no_answer(self):
        moves = run_cell(self.STALE)["moves"]
        output = self.folder() / "wrong.grundy"
        for ask in [
            lambda game: game.solve(9),
            lambda game: game.table(range(9)),
            lambda game: game.table([7, 9]),
            lambda game: game.count(range(9)),
            lambda game: game.check(losing="n % 4 == 0", budget=PATIENCE),
            lambda game: game.period(),
            lambda game: game.quotient(max=5),
            lambda game: game.build(9, output=output),
            lambda game: grundy.value("own(9)", games={"own": game}),
        ]:
            game = self.game(moves)
            self.assertIn("one thing in Python and another", str(self.error_of(grundy.CarryError, ask, game)))
            self.error_of(grundy.CarryError, game.solve, 1)
        self.assertFalse(output.exists())

    def test_a_guess_is_compared_too(self):
        guess = run_cell(self.STALE + "    def guess(n): return n % (most() + 1) == 0")["guess"]
        game = self.game(lambda n: range(max(0, n - 3), n))
        self.error_of(grundy.CarryError, game.check, range(30), losing=guess)

    def test_a_game_keeps_the_constants_that_it_was_made_with(self):
        rules = run_cell("most = 2\ndef moves(n): return range(max(0, n - most), n)")
        game = self.game(rules["moves"])
        rules["most"] = 3
        with self.assertWarnsRegex(grundy.GrundyWarning, "has changed since"):
            self.assertEqual(game.solve(6).outcome, LOSS)

"""One process serves a game, stops when it is told to, and outlives nothing."""

import _thread
import collections
import concurrent.futures
import gc
import os
import signal
import subprocess
import sys
import time
import unittest
from pathlib import Path

import grundy
from support import PATIENCE, Case, endless, marbles, plain_grundy

NEVER = 10**6  # seconds
needs_proc = unittest.skipUnless(Path("/proc/self/stat").exists(), "it reads /proc")

# It prints the id of Grundy's process, and "begun" on its standard error once that is at work.
CLIENT = f"""
import os, sys, grundy
from support import endless
game = grundy.Game(endless, call_timeout={NEVER})
print(game._session._process._child.pid, flush=True)
if "fork" in sys.argv and os.fork() == 0:
    sys.stdin.read()
    os._exit(0)
try:
    game.solve(0)
except KeyboardInterrupt:
    print(game._session._process._child.pid, game.solve(1).outcome, flush=True)
"""


def pid_of(game):
    return game._session._process._child.pid


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


class Lifetime(Case):
    def test_nothing_is_solved_twice(self):
        game = self.game(marbles)
        solved = game.solve(500).positions
        self.assertEqual({game.solve(n).positions for n in range(490)}, {solved})

    def test_threads_get_their_own_answers(self):
        game = self.game(marbles)
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            answers = [(answer.position, answer.grundy) for answer in pool.map(game.solve, range(300))]
        value = plain_grundy(marbles)
        self.assertEqual(answers, [(n, value(n)) for n in range(300)])

    def test_threads_may_bring_classes_that_the_rules_never_name(self):
        game = self.game(lambda p: [p._replace(n=p.n - 1)] if p.n else [])
        positions = [collections.namedtuple(f"P{n}", "n")(n) for n in range(1, 17)]
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            moves = list(pool.map(game.best_move, positions))
        self.assertEqual([(type(move.to), move.to.n + 1) for move in moves], [(type(p), p.n) for p in positions])

    def test_an_interrupt_or_a_timeout_leaves_the_game_usable(self):
        # This is how a notebook's kernel is interrupted on Windows: no signal ends the wait.
        game = self.game(endless, call_timeout=NEVER, progress=lambda _: _thread.interrupt_main())
        pid = pid_of(game)
        self.error_of(KeyboardInterrupt, game.solve, 0)
        game._session._progress = False
        self.assertEqual((game.solve(1).outcome, pid_of(game)), (grundy.LOSS, pid))
        self.error_of(grundy.LimitError, game.solve, 0, timeout=0.05)
        self.assertEqual(game.solve(2).outcome, grundy.LOSS)

    def test_a_process_that_has_died_is_started_again(self):
        game = self.game(endless, call_timeout=NEVER, progress=lambda _: child.kill())
        child = game._session._process._child
        self.assertIn("process ended", str(self.error_of(grundy.Error, game.solve, 0)))
        self.assertEqual(game.solve(1).outcome, grundy.LOSS)

    @needs_proc
    def test_a_game_that_is_closed_or_dropped_leaves_no_process(self):
        gc.disable()  # so that a cycle of references would show
        self.addCleanup(gc.enable)
        with grundy.Game(marbles) as closed:
            dropped = grundy.Game(marbles)
            dropped.solve(9)
            dropped.table(range(9))
            pids = [pid_of(closed), pid_of(dropped)]
            del dropped
        self.assertEqual(list(map(is_running, pids)), [False, False])
        self.assertIn("closed", str(self.error_of(grundy.InputError, closed.solve, 1)))

    def client(self, *arguments):
        """Gives a new interpreter whose game is in an endless solve, and the id of Grundy's process."""
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        client = subprocess.Popen(
            [sys.executable, "-c", CLIENT, *arguments],
            cwd=Path(__file__).parent,
            start_new_session=True,
            text=True,
            **pipes,
        )
        self.addCleanup(client.__exit__, None, None, None)
        self.addCleanup(client.kill)
        pid = int(client.stdout.readline())
        self.assertEqual(client.stderr.readline(), "begun\n")
        return client, pid

    @needs_proc
    def test_ctrl_c_reaches_only_python(self):
        client, pid = self.client()
        os.killpg(client.pid, signal.SIGINT)  # as a terminal does
        self.assertEqual(client.stdout.readline(), f"{pid} Outcome.LOSS\n")

    @needs_proc
    def test_it_ends_with_an_interpreter_that_is_killed_even_if_that_has_forked(self):
        client, pid = self.client("fork")
        client.kill()
        deadline = time.monotonic() + PATIENCE
        while is_running(pid) and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertFalse(is_running(pid))

"""What the tests share: a plain solver to hold Grundy against, and ways to run code as a user does."""

import functools
import importlib.util
import itertools
import linecache
import os
import signal
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

import grundy

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 120  # seconds; it only keeps a broken test from waiting for ever

_cells = itertools.count()

# A shell starts a background job with Ctrl-C ignored. The tests that send it would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


def marbles(n):
    return [n - k for k in (2, 3, 5) if k <= n]


def endless(n):
    """Solving 0 never ends. It says when it has begun."""
    if n == 0:
        print("begun")
        while True:
            pass
    return []


def plain_grundy(moves):
    """Gives a function for the Grundy value, by the definition."""

    @functools.cache
    def value(position):
        seen = {value(to) for to in moves(position)}
        return next(n for n in itertools.count() if n not in seen)

    return value


def run_cell(text, namespace=None):
    """Runs some text as a notebook does: its source is only in linecache. It gives the globals."""
    namespace = {"__name__": "__main__"} if namespace is None else namespace
    name, text = f"<cell {next(_cells)}>", textwrap.dedent(text)
    linecache.cache[name] = (len(text), None, text.splitlines(keepends=True), name)
    exec(compile(text, name, "exec"), namespace)  # noqa: S102
    return namespace


def python(*arguments, **options):
    """Gives what a new interpreter prints."""
    command = [sys.executable, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def needs(*modules):
    """Skips a test where a module is missing, unless GRUNDY_NO_SKIPS says that it must be there."""
    missing = [module for module in modules if not importlib.util.find_spec(module)]
    return unittest.skipIf(missing and not os.environ.get("GRUNDY_NO_SKIPS"), f"it needs {', '.join(missing)}")


class Case(unittest.TestCase):
    def game(self, *arguments, **options):
        game = grundy.Game(*arguments, **options)
        self.addCleanup(game.close)
        return game

    def folder(self):
        made = tempfile.TemporaryDirectory()
        self.addCleanup(made.cleanup)
        return Path(made.name)

    def error_of(self, kind, function, *arguments, **options):
        with self.assertRaises(kind) as caught:
            function(*arguments, **options)
        return caught.exception

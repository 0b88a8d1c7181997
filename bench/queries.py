"""Times a bot's queries through the Python package, beside a new process for each. queries.go runs it."""

import json
import os
import random
import statistics
import subprocess
import time

import grundy

QUERIES, PROCESSES = 1000, 10
GAMES = {"examples/marbles.py": (5000,), "connect-four": (4, 4), "nim": (10, 15, 20), "wythoff": (100, 150)}


def random_positions(game: grundy.Game, start: tuple[int, ...]) -> list[object]:
    chance = random.Random(1)
    positions: list[object] = []
    while len(positions) < QUERIES:
        position = game.position(*start)
        while moves := game.moves(position):
            positions.append(position)
            position = chance.choice(moves).to
    return positions[:QUERIES]


def measure(name: str, start: tuple[int, ...]) -> None:
    in_package, by_process = [], []
    with grundy.Game(name) as game:
        game.solve(*start)
        for index, position in enumerate(random_positions(game, start)):
            began = time.perf_counter()
            answer = game.solve(position, best=1)
            in_package.append(time.perf_counter() - began)
            if index < PROCESSES:
                command = [os.environ["GRUNDY_BINARY"], "solve", name, "--at", "--json", repr(position)]
                began = time.perf_counter()
                printed = subprocess.run(command, capture_output=True, check=True).stdout
                by_process.append(time.perf_counter() - began)
                assert answer.outcome is grundy.Outcome(json.loads(printed)["outcome"])
    ours, theirs = (1000 * statistics.median(times) for times in (in_package, by_process))
    print(f"{name:20} {ours:6.2f} ms a query, {theirs:6.1f} ms by a new process: {theirs / ours:4.0f} times as fast")


for game_name, first_position in GAMES.items():
    measure(game_name, first_position)

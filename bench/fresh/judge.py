"""Asks `grundy pattern FILE`, with no ranges, for the formula of each contest problem in a folder.

    python3 bench/fresh/judge.py BINARY bench/fresh/batch4 [--only NAME]

A problem is a model-written rule file, NAME.py, and NAME.json beside it. That names its `source`, the formula that is
asked for (`of`), and the `known` one. `near` and `far` are expressions that draw small inputs, and inputs beyond
search.
"""

import argparse
import collections
import functools
import inspect
import itertools
import json
import math
import operator
import random
import runpy
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

MODULE_FOLDER = Path(__file__).resolve().parents[2] / "python"  # where rule files find the module grundy
MOST_SECONDS = 60
LONGEST_FORMULA = 240
DRAWS = 600

chance = random.Random()


def ints(count: int, low: int, high: int) -> tuple[int, ...]:
    return tuple(chance.randint(low, high) for _ in range(count))


def text(count: int, letters: str) -> str:
    return "".join(chance.choices(letters, k=count))


def sample(values: Iterable[int], count: int) -> tuple[int, ...]:
    return tuple(chance.sample(list(values), count))


def perm(count: int) -> tuple[int, ...]:
    return sample(range(1, count + 1), count)


def tree(vertices: int) -> tuple[tuple[int, int], ...]:
    """Each vertex hangs from the last one, one of the last three, or any, so that trees are deep as well as wide."""
    edges = []
    for vertex in range(2, vertices + 1):
        reach = chance.choice((1, 3, vertices))
        edges.append((chance.randint(max(1, vertex - reach), vertex - 1), vertex))
    return tuple(edges)


# What the expressions of a problem may use.
SCOPE: dict[str, Any] = {
    **vars(itertools),
    "reduce": functools.reduce,
    "xor": operator.xor,
    "gcd": math.gcd,
    "isqrt": math.isqrt,
    "r": chance.randint,
    "ints": ints,
    "text": text,
    "sample": sample,
    "perm": perm,
    "tree": tree,
}


def known_answers(rules: Path, problem: dict[str, str]) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Gives inputs that the rules accept, each with the value of the known formula."""
    functions = runpy.run_path(str(rules))
    signature = inspect.signature(functions.get("start", functions["moves"]))
    for size in ("near", "far"):
        chance.seed(1)
        for _ in range(DRAWS):
            args = eval(problem[size], dict(SCOPE))
            try:
                if "start" in functions:
                    functions["start"](*args)
            except AssertionError:
                continue
            yield args, eval(problem["known"], SCOPE | signature.bind(*args).arguments)


def first_failure(code: str, rules: Path, problem: dict[str, str]) -> tuple[Any, ...] | None:
    """Gives an input at which Grundy's code differs from the known formula, or raises an error."""
    names: dict[str, Any] = {}
    exec(code, names)  # noqa: S102 - running Grundy's code is the test
    formula = names[problem["of"]]
    kind = int if problem["of"] == "score" else bool
    for args, known in known_answers(rules, problem):
        try:
            if kind(formula(*args)) != kind(known):
                return args
        except Exception:  # noqa: BLE001 - a formula that raises any error is wrong
            return args
    return None


def judge(output: str, rules: Path, problem: dict[str, str]) -> tuple[str, str]:
    """Gives one of found, proved, missed and misled for what Grundy printed, and a few words on why."""
    answer = json.loads(output).get(problem["of"], {})
    if "code" not in answer or "beyond" in answer:
        return "missed", "no formula"
    formula = answer.get("formula", "")
    failure = first_failure(answer["code"], rules, problem)
    if failure is not None:
        return "misled", f"the {answer['status']} formula {formula} is wrong at {failure}"
    if not 0 < len(formula) <= LONGEST_FORMULA:
        return "missed", "right, but too long to read"
    return "proved" if answer["status"] == "proved" else "found", formula


def attempt(binary: str, rules: Path, problem: dict[str, str]) -> tuple[str, str, float]:
    """Runs Grundy on a problem. It gives the verdict, the reason, and Grundy's seconds."""
    command = [binary, "pattern", str(rules), "--json"]
    began = time.perf_counter()
    try:
        run = subprocess.run(command, capture_output=True, text=True, timeout=MOST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return "missed", "no answer in time", MOST_SECONDS
    seconds = time.perf_counter() - began
    if run.returncode != 0:
        return "missed", run.stderr.partition("\n")[0], seconds
    return *judge(run.stdout, rules, problem), seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="*", help="a pattern for the names of the problems to try")
    options = parser.parse_args()
    files = sorted(options.folder.glob(f"{options.only}.json"))
    if not files:
        parser.error(f"{options.folder} has no problem named {options.only}")
    sys.path.insert(0, str(MODULE_FOLDER))
    sys.dont_write_bytecode = True

    verdicts: collections.Counter[str] = collections.Counter()
    times = []
    for file in files:
        verdict, reason, seconds = attempt(options.binary, file.with_suffix(".py"), json.loads(file.read_text()))
        print(f"{file.stem:30} {verdict:6} {seconds:4.1f} s  {reason}", flush=True)
        verdicts[verdict] += 1
        times.append(seconds)
    found = verdicts["found"] + verdicts["proved"]
    print(f"{found} of {len(files)} found, {verdicts['proved']} proved, {verdicts['misled']} misleading")
    print(f"a median of {statistics.median(times):.1f} s")


if __name__ == "__main__":
    main()

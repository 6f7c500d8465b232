"""Times our solvers, through the `measure` benchmark, and their peers."""

import functools
import json
import math
import re
import subprocess
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, TypeVar

ROOT = Path(__file__).resolve().parents[2]
Answer = Fraction | float
T = TypeVar("T")


class Timing(NamedTuple):
    seconds: float
    answer: Answer


def quickest(solve: Callable[[], T], read: Callable[[T], Answer]) -> Timing:
    """The quickest of as many runs as start within half a second, as in measure/main.rs."""
    began, best = time.perf_counter(), math.inf
    while True:
        start = time.perf_counter()
        result = solve()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() - began > 0.5:
            return Timing(best, read(result))


def run(*command: object) -> str:
    words = [str(word) for word in command]
    result = subprocess.run(words, cwd=ROOT, check=False, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{' '.join(words)} failed:\n{result.stderr}")
    return result.stdout


def find(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    if not match:
        sys.exit(f"expected {pattern} in: {text}")
    return match[1]


@functools.cache
def measure_program() -> str:
    options = "--bench=measure", "--all-features", "--no-run", "--message-format=json"
    log = run("cargo", "bench", "--quiet", *options)
    return str(
        [json.loads(line) for line in log.splitlines() if "executable" in line][-1]["executable"]
    )


def ours(work: str, size: int, seed: int = 1) -> tuple[float, int, str]:
    """The seconds, the peak bytes and the answer."""
    seconds, peak, answer = run(measure_program(), work, size, seed).split(maxsplit=2)
    return float(seconds), int(peak), answer.strip()


def agree(answer: str, theirs: Answer) -> bool:
    if isinstance(theirs, float):
        return math.isclose(Fraction(answer), theirs, rel_tol=1e-6, abs_tol=1e-5)
    return Fraction(answer) == theirs

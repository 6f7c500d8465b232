#!/usr/bin/env python3
"""Runs GameTheory and its peers on the same inputs, checks that they agree, and prints the ratios.

    apt-get install lrslib
    pip install numpy highspy quantecon python-flint pygambit==17.0.0b2
    python3 benches/peers.py [--seeds N] [peers] [baselines] [awkward] [growth]

Everything runs on one thread, and ours in the default release build.
"""

import argparse
import functools
import itertools
import json
import math
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple, TypeVar

ROOT = Path(__file__).resolve().parent.parent
Rows = list[list[int]]
Answer = Fraction | float
T = TypeVar("T")


class Timing(NamedTuple):
    seconds: float
    answer: Answer


class Random:
    """SplitMix64, as in common/mod.rs."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def word(self) -> int:
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) % 2**64
        for shift, odd in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
            bits = (bits ^ bits >> shift) * odd % 2**64
        return bits ^ bits >> 31

    def between(self, low: int = -1000, high: int = 1000) -> int:
        return low + self.word() % (high - low + 1)

    def rows(self, rows: int, columns: int, low: int = -1000, high: int = 1000) -> Rows:
        return [[self.between(low, high) for _ in range(columns)] for _ in range(rows)]


def zero_sum(work: str, size: int, seed: int) -> Sequence[Sequence[float]]:
    """The games of common/mod.rs. Payoffs that are not whole are rounded to floats."""
    kind, random = work.removeprefix("zero-sum/"), Random(seed)
    if kind == "blotto":
        return blotto(size)
    entries: dict[str, Callable[[int], float]] = {
        "dense": lambda _: random.between(),
        "wide": lambda _: random.between(),
        "decimals": lambda _: (random.word() >> 11) / 2**53,
        "fractions": lambda _: random.between() / random.between(1, 1000),
        "offset": lambda _: 1e-24 * random.between() + 1,
        "near-ties": lambda _: 1e-24 * random.between() + random.between(0, 2),
        "near-copies": lambda place: 1e-24 * random.between() + (0, 1, -1)[place % 3],
        "penalties": lambda _: random.between() * (1 if random.between(0, 99) else 10**12),
    }
    rows = range(10 if kind == "wide" else size)
    return [[entries[kind](row + 2 * column) for column in range(size)] for row in rows]


def blotto(soldiers: int) -> Rows:
    spreads = itertools.product(range(soldiers + 1), repeat=4)
    plans = [plan for plan in spreads if sum(plan) == soldiers]
    leads = [[sum(map(compare, mine, theirs)) for theirs in plans] for mine in plans]
    return [[compare(lead, 0) for lead in row] for row in leads]


def compare(a: int, b: int) -> int:
    return (a > b) - (a < b)


def quickest(solve: Callable[[], T], read: Callable[[T], Answer]) -> Timing:
    """The quickest of as many runs as start within half a second, as in measure.rs."""
    began, best = time.perf_counter(), math.inf
    while True:
        start = time.perf_counter()
        result = solve()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() - began > 0.5:
            return Timing(best, read(result))


def highs(work: str, size: int, seed: int) -> Timing:
    """Its simplex on the least v with A y <= v, where y is a mix."""
    import highspy
    import numpy as np

    gains = np.array(zero_sum(work, size, seed), dtype=float)
    m, n = gains.shape
    matrix = np.pad(gains, (0, 1))
    matrix[:m, n], matrix[m, :n] = -1, 1
    program = highspy.HighsLp()
    program.num_row_, program.num_col_ = matrix.shape
    program.col_cost_ = np.r_[np.zeros(n), 1]
    program.col_lower_, program.col_upper_ = np.r_[np.zeros(n), -np.inf], np.full(n + 1, np.inf)
    program.row_lower_, program.row_upper_ = np.r_[np.full(m, -np.inf), 1], np.r_[np.zeros(m), 1]
    columns, rows = matrix.T.nonzero()
    program.a_matrix_.start_ = np.searchsorted(columns, np.arange(n + 2))
    program.a_matrix_.index_, program.a_matrix_.value_ = rows, matrix[rows, columns]

    def solve() -> float:
        solver = highspy.Highs()
        for option, value in {"output_flag": False, "threads": 1, "solver": "simplex"}.items():
            solver.setOptionValue(option, value)
        solver.passModel(program)
        solver.run()
        return float(solver.getObjectiveValue())

    return quickest(solve, float)


def quantecon(work: str, size: int, seed: int) -> Timing:
    import numpy as np
    from quantecon.optimize import minmax

    minmax(np.eye(2))  # Compiles it.
    gains = np.array(zero_sum(work, size, seed), dtype=float)
    return quickest(lambda: minmax(gains)[0], float)


def gambit(work: str, size: int, seed: int) -> Timing:
    import pygambit

    columns = zip(*zero_sum(work, size, seed), strict=True)
    payoffs = " ".join(f"{gain} {-gain}" for column in columns for gain in column)
    with tempfile.NamedTemporaryFile("w", suffix=".nfg") as file:
        print(f'NFG 1 R "" {{ "A" "B" }} {{ {size} {size} }} {payoffs}', file=file, flush=True)
        game = pygambit.read_nfg(file.name)
    return quickest(
        lambda: pygambit.nash.lp_solve(game, rational=True),
        lambda result: Fraction(result.equilibrium.payoffs["A"]),
    )


def flint(_: str, size: int, seed: int) -> Timing:
    from flint import fmpq_mat

    random = Random(seed)
    matrix, rhs = fmpq_mat(random.rows(size, size)), fmpq_mat(random.rows(size, 1))
    return quickest(lambda: matrix.solve(rhs), lambda x: Fraction(str(x[0, 0])))


def lrsnash(work: str, size: int, seed: int) -> Timing:
    low, high = (0, 2) if work == "bimatrix/all-tied" else (-1000, 1000)
    both = Random(seed).rows(2 * size, size, low, high)
    with tempfile.NamedTemporaryFile("w") as file:
        print(size, size, *itertools.chain(*both), file=file, flush=True)
        return quickest(
            lambda: run("lrsnash", file.name),
            lambda log: Fraction(find(r"equilibria found: (\d+)", log)),
        )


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
    log = run("cargo", "bench", "--quiet", "--bench=measure", "--no-run", "--message-format=json")
    return str(
        [json.loads(line) for line in log.splitlines() if "executable" in line][-1]["executable"]
    )


def ours(work: str, size: int, seed: int = 1) -> tuple[float, int, str]:
    """The seconds, the peak bytes and the answer."""
    seconds, peak, answer = run(measure_program(), work, size, seed).split(maxsplit=2)
    return float(seconds), int(peak), answer


def agree(answer: str, theirs: Answer) -> bool:
    if isinstance(theirs, float):
        return math.isclose(Fraction(answer), theirs, rel_tol=1e-6, abs_tol=1e-5)
    return Fraction(answer) == theirs


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{float(f'{seconds * scale:.2g}'):g} {unit}"


def times(ratio: float) -> str:
    return f"{ratio:.1f}×" if ratio < 10 else f"{float(f'{ratio:.2g}'):,.0f}×"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def peers(seeds: range) -> None:
    heading("Work", "Size", "Beside", "Ours", "Theirs", "Ratio", "Worst seed")
    for work, sizes, peer in [
        ("zero-sum/dense", [200, 500, 1000], highs),
        ("zero-sum/dense", [200, 500, 1000], quantecon),
        ("zero-sum/dense", [5, 50], gambit),
        ("zero-sum/blotto", [10], highs),
        ("linear/system", [200, 500], flint),
        ("bimatrix/all", [15], lrsnash),
        ("bimatrix/all-tied", [15], lrsnash),
    ]:
        for size in sizes:
            results = []
            for seed in seeds:
                (own, _, answer), theirs = ours(work, size, seed), peer(work, size, seed)
                if not agree(answer, theirs.answer):
                    sys.exit(f"{work} {size}, seed {seed}: {answer} against {theirs.answer}")
                results.append((theirs.seconds / own, own, theirs.seconds))
            ratio, own, other = statistics.median_low(results)
            figures = duration(own), duration(other), times(ratio), times(min(results)[0])
            row(work, size, peer.__name__, *figures)


def baselines(_: range) -> None:
    """The plain Rust programs in the criterion benchmarks, which check their own agreement."""
    heading("Work", "Beside", "Ours", "Theirs", "Ratio")
    for bench, work, baseline in [
        ("impartial", "race", "std"),
        ("impartial", "chomp", "std"),
        ("bargaining", "pirates", "sorting"),
    ]:
        options = "--output-format=bencher", f"^{work}/(ours|{baseline})$"
        log = run("cargo", "bench", "--quiet", "--bench", bench, "--", *options).replace(",", "")
        own, theirs = (
            int(find(rf"{work}/{name} \D*(\d+) ns", log)) / 1e9 for name in ("ours", baseline)
        )
        row(work, baseline, duration(own), duration(theirs), times(theirs / own))


def awkward(seeds: range) -> None:
    heading("Work", "Size", "Time", "Worst seed", "Memory", "HiGHS", "Its value is close")
    kinds = "dense", "decimals", "offset", "near-ties", "fractions", "penalties", "near-copies"
    others = [("zero-sum/wide", 100_000), ("bimatrix/correlated", 20)]
    for work, size in [(f"zero-sum/{kind}", 200) for kind in kinds] + others:
        results = [ours(work, size, seed) for seed in seeds]
        seconds, peak, _ = statistics.median_low(results)
        cells = [duration(seconds), duration(max(results)[0]), f"{peak / 1e6:.0f} MB", "", ""]
        if work.startswith("zero-sum"):
            floats = [highs(work, size, seed) for seed in seeds]
            close = sum(
                agree(own[2], other.answer) for own, other in zip(results, floats, strict=True)
            )
            cells[3:] = duration(statistics.median_low(floats).seconds), f"{close} of {len(seeds)}"
        row(work, size, *cells)


def growth(_: range) -> None:
    heading("Work", "Size", "Time", "Memory", "Ten times the size", "Time", "Memory")
    sizes = {
        "linear": {"system": 100, "rank": 100, "determinant": 50, "inverse": 20, "program": 100},
        "zero-sum": {"dense": 100},
        "bimatrix": {"all": 2, "one": 20, "correlated": 3, "dominance": 20}
        | {"security": 100, "pure": 100, "pareto": 100, "coarse": 20, "pure-security": 100}
        | {"regrets": 100, "unique": 100, "degenerate": 1},
        "search": {"table": 10**6, "graph": 10**6, "grundy": 10**5, "memoize": 10**5, "match": 10}
        | {"reply": 10, "reachable": 10**5, "landings": 10**5, "sum": 10**4, "period": 10**5},
        "bargaining": {"pirates": 10**5, "offers": 2000, "legislature": 20, "stationary": 10**4},
    }
    for family, solvers in sizes.items():
        for solver, small in solvers.items():
            cells = []
            for size in small, 10 * small:
                seconds, peak, _answer = ours(f"{family}/{solver}", size)
                cells += [f"{size:,}", duration(seconds), f"{peak / 1e6:.0f} MB"]
            row(f"{family}/{solver}", *cells)


def main() -> None:
    tables = {table.__name__: table for table in (peers, baselines, awkward, growth)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", nargs="*", help="which to print (default: all)")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    if options.seeds < 1 or not set(options.tables) <= set(tables):
        parser.error(f"give at least one seed, and tables among {', '.join(tables)}")
    sys.set_int_max_str_digits(0)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")
    for name in options.tables or tables:
        tables[name](range(1, options.seeds + 1))


if __name__ == "__main__":
    main()

"""Every equilibrium of two players."""

import itertools
import tempfile
from fractions import Fraction

from .inputs import Random
from .report import Peer, beside_peers, duration, heading, row
from .timing import Timing, find, ours, quickest, run


def lrsnash(work: str, size: int, seed: int) -> Timing:
    low, high = (0, 2) if work == "bimatrix/all-tied" else (-1000, 1000)
    both = Random(seed).rows(2 * size, size, low, high)
    if work == "all/grab":
        gains = [[10 if i < j else 4 * (i > j) for j in range(size)] for i in range(size)]
        both = gains + [list(column) for column in zip(*gains, strict=True)]
    with tempfile.NamedTemporaryFile("w") as file:
        print(size, size, *itertools.chain(*both), file=file, flush=True)
        return quickest(
            lambda: run("lrsnash", file.name),
            lambda log: Fraction(find(r"equilibria found: (\d+)", log)),
        )


def one_thread(_: str, size: int, seed: int) -> Timing:
    seconds, _peak, count = ours("all/random", size, seed)
    return Timing(seconds, Fraction(count))


def table(seeds: range) -> None:
    contests: list[tuple[str, list[int], Peer]] = [
        ("bimatrix/all", [15], lrsnash),
        ("bimatrix/all-tied", [15], lrsnash),
        ("all/grab", [50], lrsnash),
        ("all/two-threads", [25], one_thread),
    ]
    beside_peers(contests, seeds)
    heading("Work", "Size", "Equilibria", "Ours")
    for kind, size in ("zero-sum", 30), ("zero-sum", 200), ("location", 200), ("floats", 20):
        seconds, _, count = ours(f"all/{kind}", size)
        row(f"all/{kind}", size, count, duration(seconds))

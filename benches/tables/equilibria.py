"""Every equilibrium of two players."""

import itertools
import tempfile
from fractions import Fraction

from .inputs import Random
from .report import beside_peers
from .timing import Timing, find, quickest, run


def lrsnash(work: str, size: int, seed: int) -> Timing:
    low, high = (0, 2) if work == "bimatrix/all-tied" else (-1000, 1000)
    both = Random(seed).rows(2 * size, size, low, high)
    with tempfile.NamedTemporaryFile("w") as file:
        print(size, size, *itertools.chain(*both), file=file, flush=True)
        return quickest(
            lambda: run("lrsnash", file.name),
            lambda log: Fraction(find(r"equilibria found: (\d+)", log)),
        )


def table(seeds: range) -> None:
    beside_peers([("bimatrix/all", [15], lrsnash), ("bimatrix/all-tied", [15], lrsnash)], seeds)

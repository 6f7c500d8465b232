"""One equilibrium of two players who are largely opposed."""

import math
import statistics
import sys
from fractions import Fraction

from .inputs import Random, Rows
from .report import duration, heading, row, times
from .timing import Timing, ours, quickest


def covariant(size: int, percent: int, seed: int) -> tuple[Rows, Rows]:
    """As in common/mod.rs."""
    random, correlation = Random(seed), -percent / 100

    def bell() -> float:
        word = random.word()
        return (sum(word >> 16 * part & 0xFFFF for part in range(4)) - 131070) / 37837

    def rounded(cells: list[float]) -> Rows:
        whole = [math.floor(1000 * z + 0.5) for z in cells]
        return [whole[start : start + size] for start in range(0, size * size, size)]

    first, noise = ([bell() for _ in range(size * size)] for _ in range(2))
    rest = math.sqrt(1 - correlation * correlation)
    second = [correlation * a + rest * b for a, b in zip(first, noise, strict=True)]
    return rounded(first), rounded(second)


def quantecon(first: Rows, second: Rows) -> Timing:
    """It gives up after a million pivots, so its time can be too low."""
    import numpy as np
    from quantecon import game_theory

    payoffs = np.array(first, float), np.array(second, float).T.copy()
    game = game_theory.NormalFormGame([game_theory.Player(own) for own in payoffs])
    game_theory.lemke_howson(game, max_iter=1)  # compiles it
    return quickest(lambda: game_theory.lemke_howson(game), lambda _: Fraction(1))


def table(seeds: range) -> None:
    """A path's length varies a hundredfold between games, so this compares the medians of many."""
    heading("Correlation", "Size", "Games", "Ours", "QuantEcon", "Ratio")
    games = range(1, max(len(seeds), 11) + 1)
    for size, percent in (100, 50), (100, 70), (100, 90), (200, 99):
        runs = [ours(f"one/covariant-{percent}", size, seed) for seed in games]
        if any(answer.strip() != "1" for _, _, answer in runs):
            sys.exit(f"no equilibrium of covariant-{percent} at {size}")
        own = statistics.median(seconds for seconds, _, _ in runs)
        other = statistics.median(quantecon(*covariant(size, percent, s)).seconds for s in games)
        row(-percent / 100, size, len(games), duration(own), duration(other), times(other / own))

"""Equilibria of three or more players, beside Gambit."""

import statistics
import sys

from .inputs import Random
from .report import duration, heading, row, times
from .timing import Timing, ours, quickest


def game(kind: str, players: int, size: int, seed: int) -> object:
    """The same as in measure/many_players.rs."""
    import numpy
    import pygambit

    random = Random(seed)
    while True:
        scores = numpy.array(random.rows(size**players, players, 0, 10**6))
        if kind == "conflict":
            scores = players * scores - scores.sum(axis=1, keepdims=True)
        tables = [column.reshape([size] * players) for column in scores.T]
        is_best = [own == own.max(axis=player, keepdims=True) for player, own in enumerate(tables)]
        if not numpy.all(is_best, axis=0).any():
            return pygambit.StrategicGame.from_arrays(*tables)


def gambit(question: str, table: object) -> Timing:
    import pygambit

    if question == "one":
        return quickest(lambda: pygambit.nash.logit_solve(table), lambda _: 1.0)
    return quickest(
        lambda: pygambit.nash.enumpoly_solve(table), lambda found: float(len(found.equilibria))
    )


def table(seeds: range) -> None:
    heading("Work", "Players × strategies", "Ours", "Gambit", "Ratio", "Worst seed", "Our peak")
    ones = [("one", kind, *shape) for kind in ("crowd", "conflict") for shape in ((3, 20), (5, 5))]
    for question, kind, players, size in [*ones, ("all", "crowd", 3, 4), ("all", "crowd", 5, 2)]:
        results = []
        for seed in seeds:
            own, peak, answer = ours(f"many-players/{question}-{kind}-{players}", size, seed)
            theirs = gambit(question, game(kind, players, size, seed))
            # Gambit's list can be short of some equilibria, and ours cannot.
            if question == "all" and theirs.answer > int(answer):
                sys.exit(f"{players} × {size}, seed {seed}: {answer} against {theirs.answer}")
            results.append((theirs.seconds / own, own, theirs.seconds, peak))
        ratio, own, other, peak = statistics.median_low(results)
        figures = duration(own), duration(other), times(ratio), times(min(results)[0])
        row(f"{question}, {kind}", f"{players} × {size}", *figures, f"{peak / 1e6:.0f} MB")
    own, peak, _ = ours("many-players/all-crowd-3", 5)
    row("all, crowd", "3 × 5", duration(own), "", "", "", f"{peak / 1e6:.0f} MB")

    heading("Payoffs 0 to 2, no pure equilibrium", "Unproved")
    for players, size in (3, 2), (3, 3), (4, 2), (4, 3):
        row(f"{players} × {size}", ours(f"many-players/unproved-tied-{players}", size)[2])

"""Prints figures as Markdown tables."""

import statistics
import sys
from collections.abc import Callable

from .timing import Timing, agree, ours

Peer = Callable[[str, int, int], Timing]
"""Times the work of that name, at a size and a seed."""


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


def beside_peers(contests: list[tuple[str, list[int], Peer]], seeds: range) -> None:
    """A row for each work, size and peer. It stops if the answers differ."""
    heading("Work", "Size", "Beside", "Ours", "Theirs", "Ratio", "Worst seed")
    for work, sizes, peer in contests:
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

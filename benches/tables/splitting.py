"""Octal games beside ogsolve, Cram beside igsolve, and pruned search beside our own `solve`."""

from fractions import Fraction

from .report import beside_peers, duration, heading, row
from .timing import Timing, find, ours, quickest, run

OCTAL = {
    "0.16": (520_000, "rc"),
    "0.354": (3_000_000, "rcs"),
    "0.6": (500_000, "rcs"),
    "0.376": (300_000, "rc"),
    "0.007": (100_000, "rc"),
}
"""The last heap of each game, and ogsolve's method for it."""


def program(pattern: str, *command: object) -> Timing:
    return quickest(lambda: run(*command), lambda log: Fraction(find(pattern, log)))


def ogsolve(work: str, size: int, _: int) -> Timing:
    code = work.removeprefix("splitting/")
    return program(r"nimber of \d+: (\d+)", "ogsolve", code, "-n", size, "-m", OCTAL[code][1])


def igsolve(work: str, size: int, _: int) -> Timing:
    options = "--tt", "hash-map", "-m", "br-asp-set"
    board = "-r", work.removeprefix("splitting/cram-"), "-c", size
    return program(r"initial position: (\d+)", "igsolve", *options, "cram", *board)


def solve(work: str, size: int, _: int) -> Timing:
    seconds, _peak, answer = ours(f"{work}-whole", size)
    return Timing(seconds, Fraction(answer))


def table(_: range) -> None:
    beside_peers(
        [
            *((f"splitting/{code}", [last], ogsolve) for code, (last, _method) in OCTAL.items()),
            ("splitting/cram-5", [7], igsolve),
            ("splitting/cram-3", [14], igsolve),
            ("splitting/chomp-10", [12], solve),
        ],
        range(1, 2),
    )
    heading("Work", "Size", "Time", "Peak memory")
    for work, size in [("0.354", 20_126_202), ("cram-5", 7), ("squares", 10**7)]:
        seconds, peak, _answer = ours(f"splitting/{work}", size)
        row(work, size, duration(seconds), f"{peak / 1e6:.0f} MB")

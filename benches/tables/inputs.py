"""The same inputs as in common/mod.rs."""

import itertools
import operator
from collections.abc import Callable, Sequence

Rows = list[list[int]]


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

    def uniform(self) -> float:
        return (self.word() >> 11) / 2**53

    def rows(self, rows: int, columns: int, low: int = -1000, high: int = 1000) -> Rows:
        return [[self.between(low, high) for _ in range(columns)] for _ in range(rows)]


def zero_sum(work: str, size: int, seed: int) -> Sequence[Sequence[float]]:
    """The games of common/mod.rs. Payoffs that are not whole are rounded to floats."""
    kind, random = work.rpartition("/")[2], Random(seed)
    if kind == "blotto":
        return blotto(size)
    if kind == "tied":
        return tied(size, random)
    if kind == "chain":
        return [[(i == j) - 2 * (i + 1 == j) for j in range(size)] for i in range(size)]
    if kind == "low-rank":
        return low_rank(size, random)
    if kind in ("win-rates", "ladder", "wins-over-games"):
        return league(size, 0.5 if kind == "ladder" else 0, random, kind == "wins-over-games")
    entries: dict[str, Callable[[int], float]] = {
        "dense": lambda _: random.between(),
        "wide": lambda _: random.between(),
        "decimals": lambda _: random.uniform(),
        "floats": lambda _: random.uniform(),
        "fractions": lambda _: random.between() / random.between(1, 1000),
        "offset": lambda _: 1e-24 * random.between() + 1,
        "near-ties": lambda _: 1e-24 * random.between() + random.between(0, 2),
        "near-copies": lambda place: 1e-24 * random.between() + (0, 1, -1)[place % 3],
        "penalties": lambda _: random.between() * (1 if random.between(0, 99) else 10**12),
    }
    rows = range(10 if kind == "wide" else size)
    return [[entries[kind](row + 2 * column) for column in range(size)] for row in rows]


def low_rank(size: int, random: Random) -> list[list[float]]:
    rows, columns = (
        [[random.uniform() - 0.5 for _ in range(5)] for _ in range(size)] for _ in range(2)
    )
    return [[sum(map(operator.mul, row, column)) for column in columns] for row in rows]


def league(size: int, spread: float, random: Random, counted: bool) -> list[list[float]]:
    rows = [[0.5] * size for _ in range(size)]
    ratings = [random.uniform() for _ in range(size)]
    for i in range(size):
        for j in range(i):
            lead = spread * (ratings[i] - ratings[j]) + random.uniform() - 0.5
            rate = 0.5 + lead / (2 + 2 * abs(lead))
            if counted:
                games = random.between(50, 1000)
                rate = int(rate * games) / games
            rows[i][j], rows[j][i] = rate, 1 - rate
    return rows


def tied(size: int, random: Random) -> Rows:
    plans: Rows = []
    while len(plans) < size:
        first, second = random.between(0, 67), random.between(0, 67)
        if 33 <= first + second <= 100:
            plans.append([first, second, 100 - first - second])
    return by_majority(plans)


def blotto(soldiers: int) -> Rows:
    spreads = itertools.product(range(soldiers + 1), repeat=4)
    return by_majority([plan for plan in spreads if sum(plan) == soldiers])


def by_majority(plans: Sequence[Sequence[int]]) -> Rows:
    leads = [[sum(map(compare, mine, theirs)) for theirs in plans] for mine in plans]
    return [[compare(lead, 0) for lead in row] for row in leads]


def compare(a: int, b: int) -> int:
    return (a > b) - (a < b)

"""Linear systems."""

from fractions import Fraction

from .inputs import Random
from .report import beside_peers
from .timing import Timing, quickest


def flint(_: str, size: int, seed: int) -> Timing:
    from flint import fmpq_mat

    random = Random(seed)
    matrix, rhs = fmpq_mat(random.rows(size, size)), fmpq_mat(random.rows(size, 1))
    return quickest(lambda: matrix.solve(rhs), lambda x: Fraction(str(x[0, 0])))


def table(seeds: range) -> None:
    beside_peers([("linear/system", [200, 500], flint)], seeds)

#!/usr/bin/env python3
"""Runs GameTheory and its peers on the same inputs, checks that they agree, and prints the ratios.

    apt-get install lrslib
    pip install numpy highspy cvxopt quantecon python-flint pygambit==17.0.0b2
    RUSTFLAGS="-C target-cpu=native" cargo install ogsolve igsolve
    python3 benches/peers.py [--seeds N] [TABLE ...]

Everything runs on one thread, and ours in the default release build.
"""

import argparse
import os
import sys
from collections.abc import Callable

from tables import (
    baselines,
    classroom,
    commitment,
    equilibria,
    growth,
    linear,
    many_players,
    one,
    splitting,
    zero_sum,
)

TABLES: dict[str, Callable[[range], None]] = {
    "zero-sum": zero_sum.table,
    "measured": zero_sum.measured,
    "awkward": zero_sum.awkward,
    "linear": linear.table,
    "equilibria": equilibria.table,
    "one": one.table,
    "classroom": classroom.table,
    "many-players": many_players.table,
    "splitting": splitting.table,
    "commitment": commitment.table,
    "baselines": baselines.table,
    "growth": growth.table,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)} (default: all)")
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    if options.seeds < 1 or not set(options.tables) <= set(TABLES):
        parser.error(f"give at least one seed, and tables among {', '.join(TABLES)}")
    sys.set_int_max_str_digits(0)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1")
    for name in options.tables or TABLES:
        TABLES[name](range(1, options.seeds + 1))


if __name__ == "__main__":
    main()

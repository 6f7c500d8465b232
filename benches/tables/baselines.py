"""The plain Rust programs in the criterion benchmarks, which check their own agreement."""

from .report import duration, heading, row, times
from .timing import find, run


def table(_: range) -> None:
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

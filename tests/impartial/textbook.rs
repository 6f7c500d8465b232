use game_theory::games::{Nim, Wythoff};
use game_theory::impartial::{Misere, Outcome, grundy_values, solve};

use crate::common::LIMITS;
use crate::impartial::oracle::{Chomp, bar};

#[test]
fn the_rules_of_nim_agree_with_the_solvers() {
    let solution = solve(Nim, vec![5, 7, 4, 3], LIMITS).unwrap();
    for (heaps, value) in grundy_values(Nim, vec![5, 7, 4, 3], LIMITS).unwrap().iter() {
        assert_eq!(Nim.grundy_value(heaps), value);
        let winning = solution.winning_moves(heaps).unwrap().into_iter().map(|(name, _)| name);
        assert!(winning.eq(Nim.winning_moves(heaps)));
    }
}

#[test]
fn misere_nim_differs_only_among_single_coins() {
    for (heaps, verdict) in solve(Misere(Nim), vec![4, 5, 3], LIMITS).unwrap().iter() {
        let normal = Nim.grundy_value(heaps).outcome();
        let are_single = heaps.iter().all(|&coins| coins <= 1);
        assert_eq!(verdict.outcome(), if are_single { normal.opposite() } else { normal });
    }
}

#[test]
fn wythoffs_losing_pairs_follow_the_golden_ratio() {
    let golden = (1.0 + 5f64.sqrt()) / 2.0;
    for (&(a, b), verdict) in solve(Wythoff, (60, 60), LIMITS).unwrap().iter() {
        let is_lost = a.min(b) == (a.abs_diff(b) as f64 * golden) as u64;
        assert_eq!(verdict.outcome() == Outcome::Loss, is_lost);
        assert_eq!(Wythoff.outcome((a, b)), verdict.outcome());
    }
}

#[test]
fn wythoffs_rule_is_exact_at_64_bits() {
    let gap = 7_000_000_000_000_000_001u128;
    let smaller = (gap + (5 * gap * gap).isqrt()) / 2;
    let outcome = |smaller: u128| Wythoff.outcome((smaller as u64, (smaller + gap) as u64));
    assert_eq!(
        [smaller - 1, smaller, smaller + 1].map(outcome),
        [Outcome::Win, Outcome::Loss, Outcome::Win]
    );
    for heaps in [(u64::MAX, u64::MAX), (0, u64::MAX), (u64::MAX - 1, u64::MAX)] {
        assert_eq!(Wythoff.outcome(heaps), Outcome::Win);
    }
}

#[test]
fn chomp_has_its_documented_bites() {
    let bites = |start| -> Vec<_> {
        let solution = solve(Chomp, start, LIMITS).unwrap();
        solution.winning_moves(&start).unwrap().into_iter().map(|(bite, _)| bite).collect()
    };
    assert_eq!(grundy_values(Chomp, bar(4, 7), LIMITS).unwrap().value(), 19.into());
    assert_eq!(bites(bar(4, 7)), [(3, 4)]);
    assert_eq!(bites(bar(8, 10)), [(4, 9), (5, 6)]);
}

#[test]
fn chomp_10_by_12_has_the_value_75() {
    let table = grundy_values(Chomp, bar(10, 12), LIMITS).unwrap();
    assert_eq!((table.value(), table.iter().len()), (75.into(), 646_645));
}

use game_theory::games::{Nim, Race, Wythoff};
use game_theory::impartial::{
    Grundy, GrundyTable, RaceSolution, Solution, SumSolution, from_fn, from_race, grundy_values,
    landings, solve, solve_race, solve_sum,
};
use game_theory::search::{memoize, reachable};
use game_theory::{Error, Limits, Monitor, Stopped};

use crate::common::LIMITS;
use crate::impartial::oracle::two_steps;

#[track_caller]
fn assert_too_large<T>(result: game_theory::Result<T>) {
    let error = result.err();
    assert!(matches!(error, Some(Error::Stopped(Stopped::TooLarge { .. }))), "{error:?}");
}

#[test]
fn endless_positions_and_endless_moves_meet_the_size_limit() {
    let limits = &Limits::new().max_size(10_000);
    assert_too_large(solve(from_fn(|&n: &u64| [((), n + 1)]), 0, limits));
    assert_too_large(solve(from_fn(|_: &u64| std::iter::repeat(((), 0))), 0, limits));
    assert_too_large(grundy_values(Nim, vec![u64::MAX], limits));
    assert_too_large(solve(Wythoff, (u64::MAX, u64::MAX), limits));
    assert_too_large(solve_sum(Wythoff, std::iter::repeat((1, 1)), limits));
    assert_too_large(solve_sum(Wythoff, [(9, 9); 1000], limits));
    assert_too_large(landings(two_steps(53, 2, u64::MAX), 0, limits));
    assert_too_large(reachable(0u64, |n| n + 1.., limits));
}

#[test]
fn what_a_position_owns_on_the_heap_counts() {
    // 1.6 MB, which is 200 positions of 8 kB.
    let limits = &Limits::new().max_size(100_000);
    let made = std::cell::Cell::new(0);
    let next = |_: &Vec<u64>| std::iter::once(vec![made.replace(made.get() + 1) + 1; 1000]);
    assert_too_large(reachable(vec![], next, limits));
    assert!((150..=200).contains(&made.take()));
    assert_too_large(memoize(vec![], next, |_, _| (), limits));
    assert!((150..=200).contains(&made.take()));
    assert_too_large(reachable(vec![], |_| (0..).flat_map(|_| next(&vec![])), limits));
    assert!((150..=330).contains(&made.take()));
}

#[test]
fn huge_tables_are_refused_before_any_work() {
    for limits in [LIMITS, &Limits::new().max_size(u64::MAX)] {
        assert_too_large(solve_race(two_steps(53, 2, u64::MAX), limits));
        assert_too_large(solve_race(two_steps(53, 2, 1 << 31), limits));
        assert_too_large(Race::new([1, i64::MAX], u64::MAX).unwrap().solve(limits));
        assert_too_large(Race::new([i64::MIN], 5).unwrap().outcome_period(limits));
    }
    assert_too_large(solve_race(two_steps(53, 2, 200_000_000), LIMITS));
}

#[test]
fn a_thousandth_of_the_default_limit_holds_ten_thousand_totals() {
    let limits = &Limits::new().max_size(Limits::DEFAULT_MAX_SIZE / 1000);
    let race = Race::new([53, 7, 1, -2, -5, -9], 9_999).unwrap();
    assert_eq!(solve(from_race(&race), 0, limits).unwrap().iter().len(), 10_000);
    assert!(
        grundy_values(from_race(&race), 0, limits).is_ok() && solve_race(&race, limits).is_ok()
    );
}

#[test]
fn a_finished_solver_reports_that_all_is_done() {
    let monitor = Monitor::new();
    let limits = &Limits::new().monitor(&monitor);
    solve_race(Race::olympiad(), limits).unwrap();
    assert_eq!(monitor.progress().fraction(), Some(1.0));
    grundy_values(Wythoff, (9, 9), limits).unwrap();
    assert_eq!(monitor.progress().fraction(), Some(1.0));
}

const _: () = {
    const fn crosses_threads<T: Send + Sync + Clone>() {}
    crosses_threads::<(Solution<Nim>, GrundyTable<Nim>, RaceSolution, SumSolution<u8>, Grundy)>();
};

//! The sieve and Bouton's rule, beside the solvers.

use game_theory::games::{Nim, Race};
use game_theory::impartial::{Misere, Outcome, solve, solve_race};
use game_theory::{Error, Stopped, Unsupported};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::common::{LIMITS, seeded};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_sieve_finds_the_lost_totals(
        amounts in vec(prop_oneof![1..6i64, 1..200i64], 1..6),
        target in 0..200u64,
        [climbs, stuck_loses, misere]: [bool; 3],
    ) {
        let steps = amounts.iter().map(|amount| if climbs { *amount } else { -amount });
        let race = Race::new(steps, target).unwrap().stuck_loses(stuck_loses).misere(misere);
        let table = solve_race(&race, LIMITS).unwrap();
        let lost = (0..=target).filter(|&total| table.verdict(total).unwrap().outcome() == Outcome::Loss);
        prop_assert_eq!(race.lost_totals(LIMITS), Ok(lost.collect()));
    }

    #[test]
    fn misere_nim_follows_boutons_rule(heaps in vec(prop_oneof![0..2u64, 0..5u64], 0..5)) {
        let whole = solve(Misere(Nim), heaps.clone(), LIMITS).unwrap();
        prop_assert_eq!(Nim.misere_outcome(&heaps), whole.start_verdict().outcome());
        let winners = whole.winning_moves(&heaps).unwrap().into_iter().map(|(name, _)| name);
        prop_assert_eq!(Nim.misere_winning_moves(&heaps), winners.collect::<Vec<_>>());
    }
}

#[test]
fn the_sieve_refuses_what_it_cannot_do() {
    let both_ways = Race::olympiad().lost_totals(LIMITS);
    assert!(matches!(both_ways, Err(Error::Unsupported(Unsupported::Requirement { .. }))));
    let huge = Race::new([1], u64::MAX).unwrap().lost_totals(LIMITS);
    assert!(matches!(huge, Err(Error::Stopped(Stopped::TooLarge { .. }))));
}

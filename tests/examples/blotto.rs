use game_theory::normal_form::{from_fn, solve_zero_sum};

use super::program::example;
use crate::common::LIMITS;

#[test]
fn the_value_is_that_of_the_written_out_game() {
    let plans = |army: i32| -> Vec<_> {
        (0..=army).flat_map(|a| (0..=army - a).map(move |b| [a, b, army - a - b])).collect()
    };
    let (ours, theirs) = (plans(6), plans(4));
    let game = from_fn(&[ours.len(), theirs.len()], |player, at| {
        let won: i32 = ours[at[0]].iter().zip(theirs[at[1]]).map(|(a, b)| (a - b).signum()).sum();
        [won, -won][player]
    });
    let value = solve_zero_sum(game, LIMITS).unwrap().value().to_string();
    assert_eq!(example("blotto", "6 3 --against 4").json()["value"], value);
}

#[test]
fn no_fields_are_refused() {
    example("blotto", "5 0").assert_refuses("FIELDS");
}

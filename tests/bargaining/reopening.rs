//! Saved solutions open under the caller's limits, and under none by default.

use game_theory::bargaining::{self, Offer, Solution};
use game_theory::{Error, Limits, Stopped, open_saved};
use serde_json::json;

use crate::bargaining::script::{Script, chance, end};

/// The payoffs are short, but the probabilities along the path grow to 60,000 digits.
fn long_path() -> Solution<usize> {
    let chances = format!("1e-3000 0.{}", "9".repeat(3000));
    let stages = (1..=20).map(|next| chance(&chances, [20, next]));
    let script = Script::new(1, stages.chain([end("0")]));
    bargaining::solve(script, &Limits::new().max_digits(100_000)).unwrap()
}

#[test]
fn a_solution_found_under_raised_limits_opens_unless_the_caller_limits_it() {
    let solution = long_path();
    let open = || serde_json::from_value::<Solution<usize>>(json!(solution));
    assert_eq!(open().unwrap(), solution);
    let error = open_saved(open, &Limits::new().max_digits(10_000)).unwrap_err();
    assert!(matches!(error, Error::Stopped(Stopped::TooManyDigits { .. })), "{error}");
}

#[test]
fn the_first_wrong_state_ends_the_work() {
    let stages = (1..=500).map(|next| Offer::new(next % 2, 1, next).into());
    let script = Script::new(2, stages.chain([end("0 0")])).discounts("9/10 4/5");
    let mut saved = json!(script.solve());
    saved["states"][1]["payoffs"][0] = json!("7");
    // Later states would pass this limit.
    let limits = Limits::new().max_digits(10);
    let error = open_saved(|| serde_json::from_value::<Solution<usize>>(saved), &limits);
    assert!(error.unwrap_err().to_string().contains("do not follow"));
}

//! Times one solver on one input for `peers.py`, and prints the answer for it to compare.
//!
//! `cargo bench --bench measure -- WORK SIZE SEED`

mod common;

use std::time::Instant;

use game_theory::normal_form::{Table, solve_zero_sum};
use game_theory::{Limits, Result, games, linear};

const LIMITS: &Limits = &Limits::new();

fn main() {
    let arguments: Vec<_> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [work, size, seed] = &arguments[..] else {
        return println!("This program serves benches/peers.py. Its arguments are WORK SIZE SEED.");
    };
    let (size, seed) = (size.parse().expect("a size"), seed.parse().expect("a seed"));
    match work.as_str() {
        "system" => {
            let (matrix, rhs) = common::linear_system(size, seed);
            time(
                || linear::solve(&matrix, &rhs, LIMITS),
                |found| found.point().unwrap()[0].clone(),
            );
        }
        "blotto" => zero_sum(
            &Table::from_game(games::Blotto::new(size as u32, 4).unwrap(), LIMITS).unwrap(),
        ),
        "undercut" => {
            zero_sum(&Table::from_game(games::Undercut::new(size as u32).unwrap(), LIMITS).unwrap())
        }
        kind => zero_sum(&common::zero_sum(kind, size, seed)),
    }
}

fn zero_sum(game: &Table) {
    time(|| solve_zero_sum(game, LIMITS), |solution| solution.value().clone());
}

/// Prints the least time of as many runs as start within half a second, and then the answer.
fn time<T, A: std::fmt::Display>(solver: impl Fn() -> Result<T>, answer: impl Fn(&T) -> A) {
    let (began, mut least) = (Instant::now(), f64::INFINITY);
    loop {
        let start = Instant::now();
        let result = solver().unwrap();
        least = least.min(start.elapsed().as_secs_f64());
        if began.elapsed().as_millis() > 500 {
            return println!("{least:.7} {}", answer(&result));
        }
    }
}

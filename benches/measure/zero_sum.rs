//! The value of each kind of zero-sum game.

use game_theory::Result;
use game_theory::games::Blotto;
use game_theory::normal_form::{self, Table, ZeroSumEnclosure};

use crate::{LIMITS, common, time};

pub fn measure(kind: &str, size: usize, seed: u64) -> Result<()> {
    let game = match kind {
        "blotto" => Table::from_game(Blotto::new(size as u32, 4)?, LIMITS)?,
        "tied" => common::tied(size, seed),
        "wins-over-games" => common::wins_over_games(size, seed),
        "floats" | "win-rates" | "ladder" | "low-rank" => {
            let rows = common::floats(kind, size, seed);
            let solve = || normal_form::solve_zero_sum(Table::zero_sum_f64(&rows)?, LIMITS);
            return time(solve, |solution| solution.value().clone());
        }
        _ => common::zero_sum(kind, size, seed),
    };
    time(|| normal_form::solve_zero_sum(&game, LIMITS), |solution| solution.value().clone())
}

pub fn measure_bounds(kind: &str, size: usize, seed: u64) -> Result<()> {
    let low = |enclosure: &ZeroSumEnclosure| enclosure.value().low().clone();
    if kind == "wins-over-games" {
        let game = common::wins_over_games(size, seed);
        return time(|| normal_form::enclose_zero_sum(&game, LIMITS), low);
    }
    let rows = common::floats(kind, size, seed);
    time(|| normal_form::enclose_zero_sum_f64(&rows, LIMITS), low)
}

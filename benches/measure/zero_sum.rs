//! The value of each kind of zero-sum game.

use game_theory::Result;
use game_theory::games::Blotto;
use game_theory::normal_form::{self, Table};

use crate::{LIMITS, common, time};

pub fn measure(kind: &str, size: usize, seed: u64) -> Result<()> {
    let game = match kind {
        "blotto" => Table::from_game(Blotto::new(size as u32, 4)?, LIMITS)?,
        _ => common::zero_sum(kind, size, seed),
    };
    time(|| normal_form::solve_zero_sum(&game, LIMITS), |solution| solution.value().clone())
}

//! One equilibrium of a large game.

use game_theory::Result;
use game_theory::normal_form::{
    NormalFormGame, is_equilibrium, one_equilibrium, polymatrix_equilibrium,
};

use crate::{LIMITS, common, time};

/// A game has many equilibria, so the answer is only 1, for an equilibrium that passes its check.
pub fn measure(kind: &str, size: usize, seed: u64) -> Result<()> {
    if let Some(pairs) = kind.strip_prefix("polymatrix-") {
        let game = &common::polymatrix(size / 10, 10, pairs == "zero-sum", seed);
        return time(
            || polymatrix_equilibrium(game, LIMITS),
            |one| u8::from(game.regrets(one.mixes(), LIMITS) == Ok(vec![0.into(); game.players()])),
        );
    }
    let game = &match kind.strip_prefix("covariant-") {
        Some(percent) => common::covariant(size, percent.parse().expect("a percentage"), seed),
        None => common::without_pure_equilibrium(size, seed),
    };
    time(
        || one_equilibrium(game, LIMITS),
        |one| u8::from(is_equilibrium(game, one.mixes(), LIMITS) == Ok(true)),
    )
}

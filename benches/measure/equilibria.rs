//! Every equilibrium of the kinds of game that users bring, and the best commitment.

use game_theory::normal_form::{self, NormalFormGame, Table, from_fn};
use game_theory::{Limits, Rational, Result};

use crate::common::{self, Random};
use crate::{LIMITS, time};

fn table<T: Into<Rational>>(size: usize, payoff: impl Fn(usize, &[usize]) -> T) -> Result<Table> {
    Table::from_game(from_fn(&[size; 2], payoff), LIMITS)
}

fn game(kind: &str, size: usize, seed: u64) -> Result<Table> {
    let random = common::bimatrix(size, [-1000, 1000], seed);
    match kind {
        "random" | "two-threads" => Ok(random),
        "zero-sum" => Ok(common::zero_sum("dense", size, seed)),
        "floats" => {
            let both = [seed, seed + 1].map(|seed| common::zero_sum("decimals", size, seed));
            table(size, |player, at| both[player].payoff(0, at))
        }
        "opposed" => table(size, |player, at| {
            random.payoff(player, at) - random.payoff(0, at) * (4 * player)
        }),
        "grab" => table(size, |player, at| {
            let (own, other) = (at[player], at[1 - player]);
            if own < other { 10 } else { 4 * u8::from(own > other) }
        }),
        "location" => table(size, |player, at| {
            let (own, other) = (at[player], at[1 - player]);
            match own {
                _ if own < other => own + other + 1,
                _ if own > other => 2 * size - own - other - 1,
                _ => size,
            }
        }),
        "security" => {
            let stakes = Random(seed).rows(4, size, |random| random.between(500, 1000));
            table(size, |player, at| {
                let is_caught = usize::from(at[0] == at[1]);
                stakes[2 * player + is_caught][at[1]] * if player == is_caught { -1 } else { 1 }
            })
        }
        _ => panic!("no game of two players is called {kind}"),
    }
}

pub fn all(kind: &str, size: usize, seed: u64) -> Result<()> {
    let game = game(kind, size, seed)?;
    let limits = Limits::new().threads(if kind == "two-threads" { 2 } else { 1 });
    time(|| normal_form::all_equilibria(&game, &limits), |set| set.extreme().len())
}

pub fn commitment(kind: &str, size: usize, seed: u64) -> Result<()> {
    let game = game(kind, size, seed)?;
    time(|| normal_form::best_commitment(&game, 0, LIMITS), |best| best.value().clone())
}

//! Questions about a game of two players.

use game_theory::Result;
use game_theory::normal_form::{self, Mixed};

use crate::{LIMITS, classroom, common, time};

pub fn measure(solver: &str, size: usize, seed: u64) -> Result<()> {
    let game =
        &common::bimatrix(size, if solver == "all-tied" { [0, 2] } else { [-1000, 1000] }, seed);
    match solver {
        "all" | "all-tied" => {
            time(|| normal_form::all_equilibria(game, LIMITS), |set| set.extreme().len())
        }
        "pure" => time(|| normal_form::pure_equilibria(game, LIMITS), Vec::len),
        "security" => {
            time(|| normal_form::security_level(game, 0, LIMITS), |level| level.value().clone())
        }
        "pareto" | "dominance" | "correlated" | "coarse" => classroom::ask(solver, game),
        "pure-security" => time(
            || normal_form::pure_security_level(game, 0, LIMITS),
            |level| level.value().clone(),
        ),
        "regrets" => {
            let mixes = vec![Mixed::uniform(size)?; 2];
            time(|| normal_form::regrets(game, &mixes, LIMITS), |regrets| regrets[0].clone())
        }
        "unique" => {
            let game = common::zero_sum("dense", size, seed);
            time(|| normal_form::has_unique_optimum(&game, LIMITS), |&is_unique| is_unique)
        }
        "degenerate" => {
            // Payoffs that never tie, so that every vertex has to be seen.
            let game = common::bimatrix(size, [0, 1_000_000_000], seed);
            time(|| normal_form::is_degenerate(&game, LIMITS), |&is_degenerate| is_degenerate)
        }
        _ => panic!("no solver of two players is called {solver}"),
    }
}

//! Classic games, full of ties and structure. Their work is named `classroom/SOLVER/GAME`.

use game_theory::Result;
use game_theory::normal_form::{self, Dominance, Table, Welfare, from_fn};

use crate::common::Random;
use crate::{LIMITS, time};

pub fn measure(work: &str, size: usize, seed: u64) -> Result<()> {
    let (solver, name) = work.split_once('/').expect("a solver and a game");
    ask(solver, &game(name, size, seed)?)
}

pub fn ask(solver: &str, game: &Table) -> Result<()> {
    match solver {
        "correlated" => time(
            || normal_form::correlated_equilibrium(game, &Welfare::total(), LIMITS),
            |best| best.welfare().clone(),
        ),
        "coarse" => time(
            || normal_form::coarse_correlated_equilibrium(game, &Welfare::total(), LIMITS),
            |best| best.welfare().clone(),
        ),
        "dominance" => time(
            || normal_form::remove_dominated(game, Dominance::strict().by_mixes(true), LIMITS),
            |left| left.kept()[1].len(),
        ),
        "pareto" => time(|| normal_form::pareto_optima(game, LIMITS), Vec::len),
        "symmetric" => time(|| normal_form::symmetric_equilibria(game, LIMITS), Vec::len),
        "stable" => time(|| normal_form::evolutionarily_stable_strategies(game, LIMITS), Vec::len),
        _ => panic!("no solver of classroom games is called {solver}"),
    }
}

/// `size` is the number of strategies, or of players for `goods`. `tables/classroom.py` has the
/// same payoffs.
fn game(name: &str, size: usize, seed: u64) -> Result<Table> {
    let n = size as i64;
    let payoff: fn(i64, i64, i64) -> i64 = match name {
        "traveller" => |own, other, _| own.min(other) + 2 + 2 * (other - own).signum(),
        "auction" => |own, other, n| (n - own) * (1 + (own - other).signum()),
        "all-pay" => |own, other, n| (n - 1) * (1 + (own - other).signum()) - 2 * own,
        "attrition" => |own, other, n| n / 2 * (1 + (own - other).signum()) - 2 * own.min(other),
        "bertrand" => |own, other, n| (own - n / 5) * (n - own) * (1 + (other - own).signum()),
        "cournot" => |own, other, n| own * ((n - own - other).max(0) - n / 10),
        "coordination" => |own, other, _| (own + 1) * i64::from(own == other),
        "cliques" => |own, other, _| i64::from(own == other) + 2 * i64::from(own / 3 != other / 3),
        "goods" => {
            let payoff = |player: usize, gifts: &[usize]| {
                3 * gifts.iter().sum::<usize>() as i64 - 2 * n * gifts[player] as i64
            };
            return Table::from_game(from_fn(&vec![2; size], payoff), LIMITS);
        }
        "wide" => {
            let mut random = Random(seed);
            return Table::new(&[10, size], (0..20 * size).map(|_| random.payoff()));
        }
        _ => panic!("no classroom game is called {name}"),
    };
    let game =
        from_fn(&[size; 2], |player, at| payoff(at[player] as i64, at[1 - player] as i64, n));
    Table::from_game(game, LIMITS)
}

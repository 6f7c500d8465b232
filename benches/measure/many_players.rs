//! Equilibria of three or more players. The work is `QUESTION-KIND-PLAYERS`, as in `one-crowd-3`.

use game_theory::Result;
use game_theory::normal_form::{self, Table};

use crate::common::Random;
use crate::{LIMITS, time};

pub fn measure(work: &str, size: usize, seed: u64) -> Result<()> {
    let [question, kind, players] = work.split('-').collect::<Vec<_>>()[..] else {
        panic!("no work is called {work}")
    };
    let (players, random) = (players.parse().expect("a number of players"), &mut Random(seed));
    let game = &without_pure_equilibrium(kind, players, size, random)?;
    match question {
        "one" => {
            time(|| normal_form::enclose_equilibrium(game, LIMITS), |one| one.payoffs()[0].to_f64())
        }
        "all" => time(
            || normal_form::enclose_all_equilibria(game, LIMITS),
            |census| census.complete().expect("a game with no ties").len(),
        ),
        "unproved" => {
            const GAMES: usize = 2000;
            let games = (0..GAMES).map(|_| without_pure_equilibrium(kind, players, size, random));
            let games = games.collect::<Result<Vec<_>>>()?;
            let fails = |game: &&Table| normal_form::enclose_equilibrium(game, LIMITS).is_err();
            time(|| Ok(games.iter().filter(fails).count()), |failed| format!("{failed} of {GAMES}"))
        }
        _ => panic!("no question is called {question}"),
    }
}

/// A `crowd` has random payoffs, those of a `conflict` add up to 0, and `tied` ones are 0, 1 or 2.
fn without_pure_equilibrium(
    kind: &str,
    players: usize,
    size: usize,
    random: &mut Random,
) -> Result<Table> {
    let most = if kind == "tied" { 2 } else { 1_000_000 };
    loop {
        let cells =
            random.rows(size.pow(players as u32), players, |random| random.between(0, most));
        let payoffs = cells.iter().flat_map(|scores| {
            let (times, less) =
                if kind == "conflict" { (players as i64, scores.iter().sum()) } else { (1, 0) };
            scores.iter().map(move |score| times * score - less)
        });
        let game = Table::new(&vec![size; players], payoffs)?;
        if normal_form::pure_equilibria(&game, LIMITS)?.is_empty() {
            return Ok(game);
        }
    }
}

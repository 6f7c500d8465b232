//! Solvers that walk through states: impartial games and matches.

use game_theory::games::{Nim, Race, Undercut};
use game_theory::normal_form::{self, Match, Mixed};
use game_theory::{Result, impartial, search};

use crate::{LIMITS, time};

pub fn measure(solver: &str, size: u64) -> Result<()> {
    let race = &Race::new([53, -2], size)?.stuck_loses(true);
    let game = impartial::from_race(race);
    match solver {
        "table" => time(|| impartial::solve_race(race, LIMITS)?.verdict(0), |&verdict| verdict),
        "graph" => time(|| impartial::solve(&game, 0, LIMITS), impartial::Solution::start_verdict),
        "grundy" => {
            time(|| impartial::grundy_values(&game, 0, LIMITS), impartial::GrundyTable::value)
        }
        "memoize" => {
            let depth = |_: &u64, below: &[&u64]| below.first().map_or(0, |&depth| depth + 1);
            time(
                || search::memoize(size, |n| n.checked_sub(1), depth, LIMITS),
                |memo| *memo.value(),
            )
        }
        "match" => {
            let (game, rules) = (Undercut::default().gross(true), Match::to(size).rounded(12));
            time(|| normal_form::solve_match(&game, &rules, LIMITS), |best| best.scores().len())
        }
        "reply" => {
            let (game, rules) = (Undercut::default().gross(true), Match::to(size).rounded(12));
            let even = Mixed::uniform(5)?;
            time(
                || normal_form::best_match_reply(&game, &rules, 0, |_| &even, LIMITS),
                |reply| reply.value().clone(),
            )
        }
        "reachable" => time(
            || search::reachable(size, |n| [n / 2, n.saturating_sub(1)], LIMITS),
            |reached| reached.states().len(),
        ),
        "landings" => time(|| impartial::landings(race, 0, LIMITS), |both| both.totals(0).count()),
        "sum" => time(
            || impartial::solve_sum(Nim, (0..size).map(|part| vec![part % 20]), LIMITS),
            impartial::SumSolution::outcome,
        ),
        "period" => {
            let race = Race::new([1, size as i64], u64::MAX)?;
            time(|| race.grundy_period(LIMITS), |period| period.cycle().len())
        }
        _ => panic!("no search is called {solver}"),
    }
}

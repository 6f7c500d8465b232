//! Runs one solver on one input for `peers.py`. It prints the seconds, the peak bytes of the whole
//! process, and the answer.
//!
//! ```text
//! cargo bench --bench measure -- WORK SIZE SEED
//! ```

mod common;

use std::fmt::Display;
use std::time::{Duration, Instant};

use game_theory::games::{
    AlternatingOffers, BaronFerejohn, Blotto, Legislature, Nim, Pirates, Race, Undercut,
};
use game_theory::normal_form::{self, Dominance, Match, Mixed, Table, Welfare};
use game_theory::{Limits, Rational, Result, bargaining, impartial, linear, search};

const LIMITS: &Limits = &Limits::new();

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [work, size, seed] = &arguments[..] else {
        println!("This program serves benches/peers.py. Its arguments are WORK SIZE SEED.");
        return Ok(());
    };
    let (size, seed) = (size.parse().expect("a size"), seed.parse().expect("a seed"));
    match work.split_once('/').expect("a family and a solver, such as zero-sum/dense") {
        ("linear", solver) => linear(solver, size, seed),
        ("zero-sum", kind) => zero_sum(kind, size, seed),
        ("bimatrix", solver) => bimatrix(solver, size, seed),
        ("search", solver) => search(solver, size as u64),
        ("bargaining", game) => bargaining(game, size),
        _ => panic!("no work is called {work}"),
    }
}

fn linear(solver: &str, size: usize, seed: u64) -> Result<()> {
    let (matrix, rhs) = common::linear_system(size, seed);
    match solver {
        "system" => {
            time(|| linear::solve(&matrix, &rhs, LIMITS), |x| x.point().unwrap()[0].clone())
        }
        "rank" => time(|| linear::rank(&matrix, LIMITS), |&rank| rank),
        "determinant" => time(|| linear::determinant(&matrix, LIMITS), Rational::clone),
        "inverse" => time(|| linear::inverse(&matrix, LIMITS), Option::is_some),
        "program" => {
            let program = common::packing_program(size, seed);
            time(
                || linear::optimize(&program, LIMITS),
                |best| best.clone().optimal().unwrap().value().clone(),
            )
        }
        _ => panic!("no linear solver is called {solver}"),
    }
}

fn zero_sum(kind: &str, size: usize, seed: u64) -> Result<()> {
    let game = match kind {
        "blotto" => Table::from_game(Blotto::new(size as u32, 4)?, LIMITS)?,
        _ => common::zero_sum(kind, size, seed),
    };
    time(|| normal_form::solve_zero_sum(&game, LIMITS), |solution| solution.value().clone())
}

fn bimatrix(solver: &str, size: usize, seed: u64) -> Result<()> {
    let game =
        &common::bimatrix(size, if solver == "all-tied" { [0, 2] } else { [-1000, 1000] }, seed);
    match solver {
        "all" | "all-tied" => {
            time(|| normal_form::all_equilibria(game, LIMITS), |set| set.extreme().len())
        }
        "one" => {
            time(|| normal_form::one_equilibrium(game, LIMITS), |one| one.payoffs()[0].clone())
        }
        "pure" => time(|| normal_form::pure_equilibria(game, LIMITS), Vec::len),
        "pareto" => time(|| normal_form::pareto_optima(game, LIMITS), Vec::len),
        "security" => {
            time(|| normal_form::security_level(game, 0, LIMITS), |level| level.value().clone())
        }
        "dominance" => time(
            || normal_form::remove_dominated(game, Dominance::strict().by_mixes(true), LIMITS),
            |left| left.kept()[0].len(),
        ),
        "correlated" => time(
            || normal_form::correlated_equilibrium(game, &Welfare::total(), LIMITS),
            |best| best.welfare().clone(),
        ),
        "coarse" => time(
            || normal_form::coarse_correlated_equilibrium(game, &Welfare::total(), LIMITS),
            |best| best.welfare().clone(),
        ),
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

fn search(solver: &str, size: u64) -> Result<()> {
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

fn bargaining(game: &str, size: usize) -> Result<()> {
    match game {
        "pirates" => time(
            || Pirates::new(size, 1_000_000_000)?.split(LIMITS),
            |split| split.survivor_coins()[0],
        ),
        "offers" => {
            let offers = AlternatingOffers::new(1, size)?
                .with_discounts(Rational::new(9, 10)?, Rational::new(4, 5)?)?;
            time(|| bargaining::solve(&offers, LIMITS), |solution| solution.payoffs()[0].to_f64())
        }
        "legislature" => {
            let game = BaronFerejohn::new(Legislature::new(size, Rational::new(9, 10)?)?, 20)?;
            time(|| bargaining::solve(&game, LIMITS), |solution| solution.payoffs()[0].clone())
        }
        "stationary" => {
            let house = common::unequal_legislature(size);
            time(|| house.stationary_split(LIMITS), |split| split.payoffs()[0].clone())
        }
        _ => panic!("no bargaining game is called {game}"),
    }
}

/// Reports the quickest of as many runs as start within half a second.
fn time<T, A: Display>(solver: impl Fn() -> Result<T>, answer: impl Fn(&T) -> A) -> Result<()> {
    let (began, mut quickest) = (Instant::now(), Duration::MAX);
    let mut peak_of_one_run = None;
    loop {
        let start = Instant::now();
        let result = solver()?;
        quickest = quickest.min(start.elapsed());
        let peak = *peak_of_one_run.get_or_insert_with(|| peak_bytes().unwrap_or(0));
        if began.elapsed() > Duration::from_millis(500) {
            println!("{:.7} {peak} {}", quickest.as_secs_f64(), answer(&result));
            return Ok(());
        }
    }
}

/// Linux only.
fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}

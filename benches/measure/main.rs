//! Runs one solver on one input for `peers.py`. It prints the seconds, the peak bytes of the whole
//! process, and the answer.
//!
//! ```text
//! cargo bench --bench measure -- WORK SIZE SEED
//! ```

mod bargaining;
mod bimatrix;
mod classroom;
#[path = "../common/mod.rs"]
mod common;
mod equilibria;
mod linear;
mod many_players;
mod one;
mod search;
mod splitting;
mod zero_sum;

use std::fmt::Display;
use std::time::{Duration, Instant};

use game_theory::{Limits, Result};

const LIMITS: &Limits = &Limits::new();

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let [work, size, seed] = &arguments[..] else {
        println!("This program serves benches/peers.py. Its arguments are WORK SIZE SEED.");
        return Ok(());
    };
    let (size, seed) = (size.parse().expect("a size"), seed.parse().expect("a seed"));
    match work.split_once('/').expect("a family and a solver, such as zero-sum/dense") {
        ("linear", solver) => linear::measure(solver, size, seed),
        ("zero-sum", kind) => zero_sum::measure(kind, size, seed),
        ("bounds", kind) => zero_sum::measure_bounds(kind, size, seed),
        ("bimatrix", solver) => bimatrix::measure(solver, size, seed),
        ("one", kind) => one::measure(kind, size, seed),
        ("classroom", work) => classroom::measure(work, size, seed),
        ("many-players", work) => many_players::measure(work, size, seed),
        ("all", kind) => equilibria::all(kind, size, seed),
        ("commitment", kind) => equilibria::commitment(kind, size, seed),
        ("search", solver) => search::measure(solver, size as u64),
        ("splitting", game) => splitting::measure(game, size),
        ("bargaining", game) => bargaining::measure(game, size),
        _ => panic!("no work is called {work}"),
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

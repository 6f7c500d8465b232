//! Undercut and its match, and the questions about a game of any number of players.

mod common;

use criterion::{Criterion, criterion_group, criterion_main};
use game_theory::games::Undercut;
use game_theory::normal_form::{
    Dominance, Match, Mixed, Welfare, best_match_reply, coarse_correlated_equilibrium,
    correlated_equilibrium, is_equilibrium, pareto_optima, pure_equilibria, remove_dominated,
    solve_match, solve_zero_sum,
};
use game_theory::{Limits, Result};

const LIMITS: &Limits = &Limits::new();
const PAYOFFS: [i64; 2] = [-1000, 1000];

fn time<T>(criterion: &mut Criterion, name: &str, solver: impl Fn() -> Result<T>) {
    criterion.bench_function(name, |timer| timer.iter(|| solver().unwrap()));
}

fn matches(criterion: &mut Criterion) {
    let game = Undercut::default().gross(true);
    let classic = Mixed::from_weights([10, 26, 13, 16, 1]).unwrap();
    for target in [12, 14] {
        let name = format!("match/exact/{target}");
        time(criterion, &name, || solve_match(&game, &Match::to(target), LIMITS));
    }
    for target in [10, 100] {
        let rules = Match::to(target);
        let name = |kind| format!("match/{kind}/{target}");
        time(criterion, &name("rounded"), || {
            solve_match(&game, &rules.clone().rounded(15), LIMITS)
        });
        time(criterion, &name("reply"), || {
            best_match_reply(&game, &rules, 0, |_| &classic, LIMITS)
        });
    }
}

fn correlated(criterion: &mut Criterion) {
    // Seed 2 has a pure answer, and seed 4 one whose probabilities fall far below 10^-9.
    let random = (1..=4).map(|seed| (format!("seed-{seed}"), common::bimatrix(20, PAYOFFS, seed)));
    for (kind, game) in random.chain([("zero-sum".into(), common::zero_sum("dense", 20, 1))]) {
        let name = format!("correlated/20/{kind}");
        time(criterion, &name, || correlated_equilibrium(&game, &Welfare::total(), LIMITS));
    }
    let game = common::zero_sum("dense", 50, 1);
    time(criterion, "coarse/50", || {
        coarse_correlated_equilibrium(&game, &Welfare::total(), LIMITS)
    });
}

fn whole_tables(criterion: &mut Criterion) {
    for size in [100, 1000] {
        let game = common::bimatrix(size, PAYOFFS, 1);
        let name = |question| format!("{question}/{size}");
        let dominance = Dominance::strict().by_mixes(true);
        time(criterion, &name("pure"), || pure_equilibria(&game, LIMITS));
        time(criterion, &name("pareto"), || pareto_optima(&game, LIMITS));
        time(criterion, &name("dominance"), || remove_dominated(&game, dominance, LIMITS));
    }
}

fn checking(criterion: &mut Criterion) {
    for size in [100, 1000] {
        let game = common::zero_sum("dense", size, 1);
        // Solved only if this benchmark is chosen.
        let solution = std::cell::LazyCell::new(|| solve_zero_sum(&game, LIMITS).unwrap());
        criterion.bench_function(&format!("is-equilibrium/{size}"), |timer| {
            let mixes = solution.mixes();
            timer.iter(|| assert!(is_equilibrium(&game, mixes, LIMITS).unwrap()));
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = matches, correlated, whole_tables, checking
}
criterion_main!(benches);

//! Nash equilibria of two players.

mod common;

use common::{Random, bimatrix};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use game_theory::Limits;
use game_theory::normal_form::{
    NormalFormGame, Table, all_equilibria, has_unique_optimum, is_degenerate, one_equilibrium,
    polymatrix_equilibrium,
};

const LIMITS: &Limits = &Limits::new();
const WIDE: [i64; 2] = [-1000, 1000];

/// The column player gets noise less twice the row player's payoff, so that supports are large.
/// A `penalty` falls on one payoff in fifty.
fn opposed([rows, columns]: [usize; 2], penalty: i64) -> Table {
    let mut random = Random(1);
    let cell = |_| {
        let gain = random.payoff();
        let payoffs = [gain, random.payoff() - 2 * gain];
        payoffs.map(|payoff| payoff - if random.between(1, 50) == 1 { penalty } else { 0 })
    };
    Table::new(&[rows, columns], (0..rows * columns).flat_map(cell)).unwrap()
}

fn time<T>(
    criterion: &mut Criterion,
    question: &str,
    games: impl IntoIterator<Item = (&'static str, Table)>,
    solve: impl Fn(&Table) -> game_theory::Result<T>,
) {
    let mut group = criterion.benchmark_group(question);
    group.sample_size(10);
    for (kind, game) in games {
        let id = BenchmarkId::new(kind, format!("{}x{}", game.strategies(0), game.strategies(1)));
        group.bench_function(id, |timer| timer.iter(|| solve(&game).unwrap()));
    }
}

fn all(criterion: &mut Criterion) {
    let random = [5, 10, 15, 20].map(|size| ("random", bimatrix(size, WIDE, 1)));
    let others = [
        ("degenerate", bimatrix(15, [0, 2], 1)),
        ("long-payoffs", bimatrix(12, [0, 1 << 60], 1)),
        ("thin", opposed([100, 9], 0)),
        ("thin", opposed([2, 200], 0)),
    ];
    time(criterion, "all", random.into_iter().chain(others), |game| all_equilibria(game, LIMITS));
}

fn one(criterion: &mut Criterion) {
    let games = [
        ("random", common::without_pure_equilibrium(50, 1)),
        ("random", common::without_pure_equilibrium(500, 1)),
        ("covariant", common::covariant(100, 70, 1)),
        ("opposed", opposed([50, 50], 0)),
        ("opposed", opposed([100, 100], 0)),
        ("penalties", opposed([50, 50], 1 << 60)),
    ];
    time(criterion, "one", games, |game| one_equilibrium(game, LIMITS));
}

fn pairs(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("polymatrix");
    group.sample_size(10);
    for (kind, players, each) in [("random", 4, 50), ("random", 20, 10), ("zero-sum", 20, 10)] {
        let game = common::polymatrix(players, each, kind == "zero-sum", 1);
        let id = BenchmarkId::new(kind, format!("{players}x{each}"));
        group.bench_function(id, |timer| {
            timer.iter(|| polymatrix_equilibrium(&game, LIMITS).unwrap())
        });
    }
}

fn structure(criterion: &mut Criterion) {
    let generic = [("random", bimatrix(10, [0, 1 << 20], 1))];
    time(criterion, "degenerate", generic, |game| is_degenerate(game, LIMITS));
    let dense = [("dense", common::zero_sum("dense", 200, 1))];
    time(criterion, "unique", dense, |game| has_unique_optimum(game, LIMITS));
}

criterion_group!(benches, all, one, pairs, structure);
criterion_main!(benches);

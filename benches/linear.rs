//! Linear systems, linear programs and zero-sum games.

mod common;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use game_theory::linear;
use game_theory::normal_form::{Table, solve_zero_sum};
use game_theory::{Limits, games};

const LIMITS: &Limits = &Limits::new();

fn systems(criterion: &mut Criterion) {
    for size in [5, 50, 200, 500] {
        let (matrix, rhs) = common::linear_system(size, 1);
        let id = |name| format!("{name}/{size}");
        criterion.bench_function(&id("system"), |timer| {
            timer.iter(|| linear::solve(&matrix, &rhs, LIMITS).unwrap())
        });
        criterion.bench_function(&id("determinant"), |timer| {
            timer.iter(|| linear::determinant(&matrix, LIMITS).unwrap())
        });
    }
}

fn programs(criterion: &mut Criterion) {
    let program = common::packing_program(200, 1);
    criterion.bench_function("program/200", |timer| {
        timer.iter(|| linear::optimize(&program, LIMITS).unwrap())
    });
}

fn zero_sum(criterion: &mut Criterion) {
    let dense = [5, 50, 200, 500, 1000].map(|size| ("dense", size));
    let awkward = ["decimals", "fractions", "offset", "near-ties"].map(|kind| (kind, 200));
    let awkward =
        awkward.into_iter().chain([("near-copies", 60), ("penalties", 60), ("wide", 100_000)]);
    let mut group = criterion.benchmark_group("zero-sum");
    let mut measure = |id, game: Table| {
        group.bench_function(id, |timer| timer.iter(|| solve_zero_sum(&game, LIMITS).unwrap()));
    };
    for (kind, size) in dense.into_iter().chain(awkward) {
        measure(BenchmarkId::new(kind, size), common::zero_sum(kind, size, 1));
    }
    measure(
        BenchmarkId::new("blotto", 10),
        Table::from_game(games::Blotto::new(10, 4).unwrap(), LIMITS).unwrap(),
    );
}

criterion_group!(name = benches; config = Criterion::default().sample_size(10); targets = systems, programs, zero_sum);
criterion_main!(benches);

//! The solver for large crews beside plain sorting, and the generic solver on each kind of game.

mod common;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use game_theory::bargaining::{self, Coalitions};
use game_theory::games::{AlternatingOffers, BaronFerejohn, Parliament, Pirates, VotingRule};
use game_theory::{Limits, Rational};

const LIMITS: &Limits = &Limits::new();
const CREW: usize = 10_000;
const COINS: u64 = 1_000_000_000;

fn fraction(numer: u32, denom: u32) -> Rational {
    Rational::from(numer) / denom
}

/// The textbook program: each captain sorts the prices, and buys the cheapest votes. It returns
/// the survivors' coins, senior first.
///
/// It reuses its buffers, and its stable sort is quick on the few distinct prices there are.
fn split_by_sorting(crew: usize, coins: u64, rule: &VotingRule) -> Vec<u64> {
    let mut shares: Vec<u64> = Vec::with_capacity(crew);
    let mut votes: Vec<(u64, usize)> = Vec::with_capacity(crew);
    for captain in 0..crew {
        votes.clear();
        votes
            .extend((0..captain).map(|rank| (shares.get(rank).map_or(0, |share| share + 1), rank)));
        votes.sort_by_key(|&(price, _)| price);
        let bought = &votes[..rule.quota(captain + 1) - 1];
        if let Some(rest) = coins.checked_sub(bought.iter().map(|&(price, _)| price).sum()) {
            shares.clear();
            shares.resize(captain, 0);
            bought.iter().for_each(|&(price, rank)| shares[rank] = price);
            shares.push(rest);
        }
    }
    shares.reverse();
    shares
}

fn beside_sorting(criterion: &mut Criterion) {
    let two_thirds = VotingRule::at_least(fraction(2, 3)).unwrap();
    for (name, rule) in [
        ("pirates", VotingRule::half()),
        ("crew-majority", VotingRule::majority()),
        ("crew-two-thirds", two_thirds),
    ] {
        let pirates = Pirates::new(CREW, COINS).unwrap().with_rule(rule.clone());
        let ours = || black_box(&pirates).split(LIMITS).unwrap();
        let sorting = || split_by_sorting(black_box(CREW), COINS, &rule);
        let agreed = std::sync::Once::new();

        let mut group = criterion.benchmark_group(name);
        group.bench_function("ours", |bencher| bencher.iter(ours));
        group.sample_size(10).bench_function("sorting", |bencher| {
            agreed.call_once(|| assert_eq!(ours().survivor_coins(), sorting()));
            bencher.iter(sorting);
        });
    }
}

fn large_crews(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("crew");
    group.sample_size(10);
    for (numer, denom) in [(1, 2), (3, 5), (999, 1000)] {
        for crew in [100_000, 1_000_000] {
            let rule = VotingRule::at_least(fraction(numer, denom)).unwrap();
            let pirates = Pirates::new(crew, u64::MAX).unwrap().with_rule(rule);
            let id = format!("{numer}-of-{denom}/{crew}");
            group.bench_function(id, |bencher| bencher.iter(|| pirates.split(LIMITS).unwrap()));
        }
    }
}

fn generic_solver(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bargaining");
    group.sample_size(10);
    let mut bench = |id: String, solve: &dyn Fn()| {
        group.bench_function(id, |bencher| bencher.iter(solve));
    };
    for scale in [1, 10] {
        let (rounds, crew, players) = (2000 * scale, 100 * scale, 10 * scale + 1);
        let offers = AlternatingOffers::new(100, rounds).unwrap();
        let offers = offers.with_discounts(fraction(9, 10), fraction(4, 5)).unwrap();
        bench(format!("rounds/{rounds}"), &|| solve(&offers));
        let in_coins = offers.with_unit(1).unwrap();
        bench(format!("rounds-in-coins/{rounds}"), &|| solve(&in_coins));

        bench(format!("crew/{crew}"), &|| solve(Pirates::new(crew, COINS).unwrap()));

        let sitting = BaronFerejohn::new(common::unequal_legislature(players), 20).unwrap();
        bench(format!("baron-ferejohn/{players}"), &|| solve(&sitting));
        let house = common::unequal_legislature(1000 * scale);
        bench(format!("stationary/{}", 1000 * scale), &|| {
            black_box(house.stationary_split(LIMITS).unwrap());
        });
    }
}

fn weighted_votes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("parliament");
    group.sample_size(10);
    let twelve = [10, 10, 10, 10, 8, 5, 5, 5, 5, 3, 3, 2];
    let college = [
        54, 40, 30, 28, 19, 19, 17, 16, 16, 15, 14, 13, 12, 11, 11, 11, 11, 10, 10, 10, 10, 10, 9,
        9, 8, 8, 8, 7, 7, 6, 6, 6, 6, 6, 6, 5, 5, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 3, 3, 3, 3,
    ];
    for (weights, quota) in [(&twelve[..], 54), (&college, 270)] {
        let (parties, rule) =
            (weights.len(), Coalitions::weighted(weights.iter().copied().enumerate(), quota));
        let house = Parliament::new(parties, rule.clone(), fraction(9, 10)).unwrap();
        let two_rounds = house.clone().with_rounds(2).unwrap();
        let mut bench = |id: &str, work: &dyn Fn()| {
            group.bench_function(format!("{id}/{parties}"), |bencher| bencher.iter(work));
        };
        bench("shapley-shubik", &|| {
            drop(black_box(bargaining::shapley_shubik(&rule, parties, LIMITS).unwrap()))
        });
        bench("banzhaf", &|| drop(black_box(bargaining::banzhaf(&rule, parties, LIMITS).unwrap())));
        bench("two-rounds", &|| solve(&two_rounds));
        bench("stationary", &|| {
            drop(black_box(bargaining::solve_stationary(&house, LIMITS).unwrap()))
        });
    }
}

fn solve(game: impl bargaining::BargainingGame) {
    black_box(bargaining::solve(game, LIMITS).unwrap());
}

criterion_group!(benches, beside_sorting, large_crews, generic_solver, weighted_votes);
criterion_main!(benches);

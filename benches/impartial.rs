//! Impartial games and the searches under them, beside plain solvers on std's collections.

use std::collections::{HashMap, VecDeque};
use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use game_theory::games::Race;
use game_theory::impartial::{ImpartialGame, Outcome, from_race, grundy_values, solve, solve_race};
use game_theory::{Limits, search};

const LIMITS: &Limits = &Limits::new();
const STEPS: [i64; 2] = [53, -2];

/// A race with a million totals.
const TARGET: u64 = 999_999;

/// Retrograde analysis on std's maps and queues. It returns whether the first player wins, and
/// in how many plies.
fn race_on_std(target: u64) -> Option<(bool, u32)> {
    let mut sources: HashMap<u64, Vec<u64>> = HashMap::from([(0, Vec::new())]);
    let mut moves_left: HashMap<u64, u32> = HashMap::new();
    let mut queue = VecDeque::from([0u64]);
    while let Some(total) = queue.pop_front() {
        let next = STEPS.iter().filter_map(|&step| total.checked_add_signed(step));
        let mut moves = 0;
        for next in next.filter(|&next| total != target && next <= target) {
            moves += 1;
            let first_sight = || {
                queue.push_back(next);
                Vec::new()
            };
            sources.entry(next).or_insert_with(first_sight).push(total);
        }
        moves_left.insert(total, moves);
    }

    let mut verdicts = HashMap::from([(target, (false, 0))]);
    queue.push_back(target);
    while let Some(total) = queue.pop_front() {
        let (wins, plies) = verdicts[&total];
        for &source in &sources[&total] {
            let left = moves_left.get_mut(&source)?;
            if *left > 0 {
                *left = if wins { *left - 1 } else { 0 };
                if *left == 0 {
                    verdicts.insert(source, (!wins, plies + 1));
                    queue.push_back(source);
                }
            }
        }
    }
    verdicts.get(&0).copied()
}

fn race(criterion: &mut Criterion) {
    let race = Race::new(STEPS, TARGET).unwrap();
    let search = || solve(from_race(&race), black_box(0), LIMITS).unwrap().start_verdict();
    let table = || solve_race(black_box(&race), LIMITS).unwrap().verdict(0).unwrap();
    let (wins, plies) = race_on_std(TARGET).unwrap();
    for verdict in [search(), table()] {
        assert_eq!(
            (verdict.outcome() == Outcome::Win, verdict.plies()),
            (wins, Some(plies.into()))
        );
    }

    let mut group = criterion.benchmark_group("race");
    group.sample_size(10);
    group.bench_function("ours", |bencher| bencher.iter(search));
    group.bench_function("std", |bencher| bencher.iter(|| race_on_std(black_box(TARGET))));
    group.bench_function("table", |bencher| bencher.iter(table));
}

fn huge_races(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("huge-race");
    let two_steps = Race::new([(1 << 61) - 1, -1_000_000_000_000_000_003], u64::MAX).unwrap();
    let one_way = Race::new([1, 8, 31, 38, 39], 10u64.pow(18)).unwrap();
    for (name, race) in [("formula", two_steps), ("period", one_way)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| black_box(&race).solve(LIMITS).unwrap().verdict(0))
        });
    }
}

/// Chomp with ten rows. A position is the length of each row.
struct Chomp;

type Bar = [u8; 10];

impl ImpartialGame for Chomp {
    type Position = Bar;
    type Move = ();

    fn moves(&self, rows: &Bar) -> Vec<((), Bar)> {
        let mut moves = Vec::with_capacity(rows.iter().map(|&length| usize::from(length)).sum());
        for (row, &length) in rows.iter().enumerate() {
            let spared: Bar = std::array::from_fn(|other| if other < row { u8::MAX } else { 0 });
            let bite = |column: u8| std::array::from_fn(|r| rows[r].min(column | spared[r]));
            moves.extend((u8::from(row == 0)..length).map(|column| ((), bite(column))));
        }
        moves
    }
}

/// Plain recursion on std's map, over the same moves. No value reaches 128 on a bar of 120.
fn chomp_on_std(bar: Bar, known: &mut HashMap<Bar, u8>) -> u8 {
    if let Some(&value) = known.get(&bar) {
        return value;
    }
    let moves = Chomp.moves(&bar).into_iter();
    let seen = moves.fold(0u128, |seen, ((), left)| seen | 1 << chomp_on_std(left, known));
    let value = seen.trailing_ones() as u8;
    known.insert(bar, value);
    value
}

fn chomp(criterion: &mut Criterion) {
    let ours = || grundy_values(Chomp, black_box([12; 10]), LIMITS).unwrap().value();
    let plain = || chomp_on_std(black_box([12; 10]), &mut HashMap::new());
    let agree = std::sync::Once::new();
    let check = || agree.call_once(|| assert_eq!(ours().finite(), Some(plain().into())));

    let mut group = criterion.benchmark_group("chomp");
    group.sample_size(10);
    group.bench_function("ours", |bencher| {
        check();
        bencher.iter(ours);
    });
    group.bench_function("std", |bencher| {
        check();
        bencher.iter(plain);
    });
}

fn cycles(criterion: &mut Criterion) {
    let race = Race::new([53, 7, 1, -2], TARGET).unwrap();
    let mut group = criterion.benchmark_group("grundy");
    group.sample_size(10);
    group.bench_function("cycles", |bencher| {
        bencher.iter(|| grundy_values(from_race(&race), black_box(0), LIMITS).unwrap())
    });
}

/// Counts the paths across a grid of a million points.
fn memoize(criterion: &mut Criterion) {
    let needs = |&(x, y): &(u32, u32)| {
        [x.checked_sub(1).map(|x| (x, y)), y.checked_sub(1).map(|y| (x, y))].into_iter().flatten()
    };
    let paths = |_: &_, before: &[&u64]| (before.iter().copied().sum::<u64>() % (1 << 61)).max(1);
    let mut group = criterion.benchmark_group("memoize");
    group.sample_size(10);
    group.bench_function("grid", |bencher| {
        bencher.iter(|| search::memoize(black_box((999, 999)), needs, paths, LIMITS).unwrap())
    });
}

/// Numbers two million states in breadth-first order. Ours also stores the edges.
fn interner(criterion: &mut Criterion) {
    const STATES: u64 = 2_000_003;
    let next = |&n: &u64| [2, 3, 5, 7, 11, 13].map(|factor| (factor * n + 1) % STATES);
    let ours = || search::reachable(black_box(0), next, LIMITS).unwrap().states().len();
    let on_indexmap = || {
        let mut states = indexmap::IndexSet::<u64, foldhash::fast::RandomState>::from_iter([0]);
        let mut parents = vec![0];
        let mut from = 0;
        while let Some(state) = states.get_index(from) {
            let new = next(state).into_iter().filter(|&to| states.insert(to));
            parents.extend(new.map(|_| from as u32));
            from += 1;
        }
        black_box(parents).len()
    };
    let mut group = criterion.benchmark_group("interner");
    group.sample_size(10);
    group.bench_function("ours", |bencher| bencher.iter(ours));
    group.bench_function("indexmap", |bencher| bencher.iter(on_indexmap));
}

criterion_group!(benches, interner, race, huge_races, chomp, cycles, memoize);
criterion_main!(benches);

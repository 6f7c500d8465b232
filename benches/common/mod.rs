//! The benchmark inputs. `peers.py` builds the same ones.

// Each benchmark program uses a part of this.
#![allow(dead_code)]

use game_theory::games::Legislature;
use game_theory::linear::{LinearProgram, Matrix};
use game_theory::normal_form::{Polymatrix, Table, pure_equilibria};
use game_theory::{Limits, Rational};

pub type Rows<T> = Vec<Vec<T>>;

/// SplitMix64, with the seed as its state.
pub struct Random(pub u64);

impl Random {
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB)].iter();
        let bits =
            mixed.fold(self.0, |bits, &(shift, odd)| (bits ^ bits >> shift).wrapping_mul(odd));
        bits ^ bits >> 31
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.word() % (high - low + 1) as u64) as i64
    }

    /// From −1000 to 1000.
    pub fn payoff(&mut self) -> i64 {
        self.between(-1000, 1000)
    }

    /// From 0 to 1.
    pub fn uniform(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Draws row by row.
    pub fn rows<T>(
        &mut self,
        rows: usize,
        columns: usize,
        mut draw: impl FnMut(&mut Self) -> T,
    ) -> Rows<T> {
        (0..rows).map(|_| (0..columns).map(|_| draw(self)).collect()).collect()
    }
}

/// `A` and `b`.
pub fn linear_system(size: usize, seed: u64) -> (Matrix, Vec<i64>) {
    let mut random = Random(seed);
    let matrix = Matrix::from_rows(random.rows(size, size, Random::payoff)).unwrap();
    (matrix, (0..size).map(|_| random.payoff()).collect())
}

/// The most that positive gains can add up to, under positive costs.
pub fn packing_program(size: usize, seed: u64) -> LinearProgram {
    let rows = Random(seed).rows(size + 1, size, |random| random.between(1, 1000));
    rows[1..]
        .iter()
        .fold(LinearProgram::maximize(&rows[0]), |program, row| program.at_most(row, 1000))
}

/// A general-sum game with payoffs from `low` to `high`.
pub fn bimatrix(size: usize, [low, high]: [i64; 2], seed: u64) -> Table {
    let mut random = Random(seed);
    let [first, second] =
        [(); 2].map(|()| random.rows(size, size, |random| random.between(low, high)));
    Table::bimatrix(first, second).unwrap()
}

/// A zero-sum game of one kind. All but `dense` are meant to defeat the fast path.
pub fn zero_sum(kind: &str, size: usize, seed: u64) -> Table {
    let tiny: Rational = "1e-24".parse().unwrap();
    let entry = |random: &mut Random, row: usize, column: usize| match kind {
        "dense" | "wide" => random.payoff().into(),
        "decimals" => Rational::from_f64(random.uniform()).unwrap(),
        "chain" => (i64::from(row == column) - 2 * i64::from(row + 1 == column)).into(),
        "fractions" => Rational::from(random.payoff()) / random.between(1, 1000),
        "offset" => &tiny * random.payoff() + 1,
        "near-ties" => &tiny * random.payoff() + random.between(0, 2),
        "near-copies" => &tiny * random.payoff() + [0, 1, -1][(row + 2 * column) % 3],
        "penalties" => {
            Rational::from(random.payoff())
                * if random.between(0, 99) == 0 { 10i64.pow(12) } else { 1 }
        }
        _ => panic!("no zero-sum game is called {kind}"),
    };
    let mut random = Random(seed);
    let row = |row| (0..size).map(|column| entry(&mut random, row, column)).collect::<Vec<_>>();
    Table::zero_sum((0..if kind == "wide" { 10 } else { size }).map(row)).unwrap()
}

/// Colonel Blotto by majority, with 100 soldiers on 3 fields, on so many random plans.
pub fn tied(size: usize, seed: u64) -> Table {
    let mut random = Random(seed);
    let draws = std::iter::repeat_with(|| [random.between(0, 67), random.between(0, 67)]);
    let plans = draws.map(|[a, b]| [a, b, 100 - a - b]).filter(|plan| (0..=67).contains(&plan[2]));
    let plans: Vec<_> = plans.take(size).collect();
    let lead = |a: &[i64; 3], b: &[i64; 3]| (0..3).map(|k| (a[k] - b[k]).signum()).sum::<i64>();
    Table::zero_sum(plans.iter().map(|a| plans.iter().map(move |b| lead(a, b).signum()))).unwrap()
}

/// A zero-sum game in floats, of a kind that people measure or compute.
pub fn floats(kind: &str, size: usize, seed: u64) -> Rows<f64> {
    let mut random = Random(seed);
    match kind {
        "floats" => random.rows(size, size, Random::uniform),
        "win-rates" => league(size, 0.0, seed, 0.5, |_, chance| [chance, 1.0 - chance]),
        "ladder" => league(size, 0.5, seed, 0.5, |_, chance| [chance, 1.0 - chance]),
        "low-rank" => {
            let [rows, columns] =
                [(); 2].map(|()| random.rows(size, 5, |random| random.uniform() - 0.5));
            let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum();
            rows.iter().map(|row| columns.iter().map(|column| dot(row, column)).collect()).collect()
        }
        _ => panic!("no table of floats is called {kind}"),
    }
}

/// A league's results as wins over games, with 50 to 1000 games for each pair.
pub fn wins_over_games(size: usize, seed: u64) -> Table {
    let rates = league(size, 0.0, seed, Rational::ONE / 2, |random, chance| {
        let games = random.between(50, 1000);
        let wins = (chance * games as f64) as i64;
        [wins, games - wins].map(|wins| Rational::from(wins) / games)
    });
    Table::zero_sum(rates).unwrap()
}

/// Each pair's two results, from a chance that is noise plus `spread` times the lead in rating.
fn league<T: Clone>(
    size: usize,
    spread: f64,
    seed: u64,
    draw: T,
    results: impl Fn(&mut Random, f64) -> [T; 2],
) -> Rows<T> {
    let (mut random, mut rows) = (Random(seed), vec![vec![draw; size]; size]);
    let ratings: Vec<_> = (0..size).map(|_| random.uniform()).collect();
    for (i, j) in (0..size).flat_map(|i| (0..i).map(move |j| (i, j))) {
        let lead = spread * (ratings[i] - ratings[j]) + random.uniform() - 0.5;
        [rows[i][j], rows[j][i]] = results(&mut random, 0.5 + lead / (2.0 + 2.0 * lead.abs()));
    }
    rows
}

/// Player `i` proposes in proportion to `i + 1`.
pub fn unequal_legislature(players: usize) -> Legislature {
    let chances =
        (1..=players).map(|weight| Rational::from(2 * weight) / (players * (players + 1)));
    Legislature::new(players, Rational::from(9) / 10).unwrap().with_chances(chances).unwrap()
}

/// Bell-shaped payoffs whose correlation between the players is minus so many `percent`.
pub fn covariant(size: usize, percent: u32, seed: u64) -> Table {
    let bell = |random: &mut Random| {
        let word = random.word();
        ((0..4).map(|part| word >> (16 * part) & 0xFFFF).sum::<u64>() as f64 - 131_070.0) / 37_837.0
    };
    let (mut random, correlation) = (Random(seed), -f64::from(percent) / 100.0);
    let [first, noise] = [(); 2].map(|()| random.rows(size, size, bell).concat());
    let rest = (1.0 - correlation * correlation).sqrt();
    let cells = first.iter().zip(noise).map(|(&a, noise)| [a, correlation * a + rest * noise]);
    let cells: Vec<_> = cells.map(|cell| cell.map(|z| (1000.0 * z + 0.5).floor() as i64)).collect();
    let matrix =
        |player: usize| cells.chunks(size).map(move |row| row.iter().map(move |c| c[player]));
    Table::bimatrix(matrix(0), matrix(1)).unwrap()
}

/// Unrelated payoffs, from the first seed on at which no equilibrium is pure.
pub fn without_pure_equilibrium(size: usize, seed: u64) -> Table {
    let is_mixed = |game: &Table| pure_equilibria(game, &Limits::new()).unwrap().is_empty();
    (seed..).map(|seed| bimatrix(size, [-1000, 1000], seed)).find(is_mixed).unwrap()
}

/// Every pair of so many `players` scores at random, and with `is_zero_sum` against each other.
pub fn polymatrix(players: usize, each: usize, is_zero_sum: bool, seed: u64) -> Polymatrix {
    let noise = Random(seed).rows(players * each, players * each, Random::payoff);
    let payoff = |[i, j]: [usize; 2], [s, t]: [usize; 2]| {
        let (row, column) = (i * each + s, j * each + t);
        noise[row][column] - if is_zero_sum { noise[column][row] } else { 0 }
    };
    Polymatrix::from_fn(&vec![each; players], payoff, &Limits::new()).unwrap()
}

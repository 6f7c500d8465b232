//! Restarts with growing budgets (Codenotti, De Rossi and Pagan, 2008; Luby, Sinclair and
//! Zuckerman, 1993): which path to follow next, how far, and in what arithmetic.
//!
//! Every label comes round with every budget, and an exact path always ends, so the search does.

use super::super::polytope::{Polytope, Vertex};
use super::float::{least, least_but_penalties};
use super::path::{End, Inequalities, Paths};
use super::verify::checked_vertices;
use super::{fixed, float};
use crate::limits::Meter;
use crate::linear::pivot::arithmetic::{Exact, Floats};
use crate::{Rational, Result};

const FIRST_BUDGET: u64 = 8;

/// An approximate path has drifted beyond use long before this many pivots.
const MOST_APPROXIMATE_PIVOTS: u64 = 1 << 32;

/// The arithmetics in which to follow a path. A label moves on to the next when one has misled it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Precision {
    Floats,
    FloatsWithMildPenalties,
    Fixed,
    Exact,
}

impl Precision {
    const COUNT: usize = Self::Exact as usize + 1;

    fn next(self) -> Self {
        match self {
            Self::Floats => Self::FloatsWithMildPenalties,
            Self::FloatsWithMildPenalties => Self::Fixed,
            Self::Fixed | Self::Exact => Self::Exact,
        }
    }

    /// About how many pivots in floats one pivot costs.
    fn cost(self) -> u64 {
        match self {
            Self::Floats | Self::FloatsWithMildPenalties => 1,
            Self::Fixed => 64,
            Self::Exact => 256,
        }
    }

    fn paths(self, polytopes: &[Polytope; 2], meter: &Meter) -> Result<Box<dyn Paths>> {
        let floats = |floor: fn(&[Rational]) -> &Rational| {
            Inequalities::new(Floats, polytopes, |row| float::scaled(row, floor(row), meter))
        };
        Ok(match self {
            Self::Floats => Box::new(floats(least)?),
            Self::FloatsWithMildPenalties => Box::new(floats(least_but_penalties)?),
            Self::Fixed => Box::new(fixed::inequalities(polytopes, meter)?),
            Self::Exact => {
                let [first, second] = polytopes;
                let coefficients = [first.in_integers(meter)?.1, second.in_integers(meter)?.1];
                Box::new(Inequalities { arithmetic: Exact, coefficients })
            }
        })
    }
}

pub(super) struct Restarts<'a> {
    polytopes: &'a [Polytope; 2],
    meter: &'a Meter,
    /// The precision of each label.
    precisions: Vec<Precision>,
    /// The game for each precision, made when first needed.
    paths: [Option<Box<dyn Paths>>; Precision::COUNT],
    unlucky_primes: usize,
}

impl<'a> Restarts<'a> {
    pub fn new(polytopes: &'a [Polytope; 2], meter: &'a Meter) -> Self {
        let precisions = vec![Precision::Floats; polytopes[1].strategy_labels().end];
        Self { polytopes, meter, precisions, paths: Default::default(), unlucky_primes: 0 }
    }

    /// The equilibrium at the end of whichever path ends first.
    pub fn run(mut self) -> Result<[Vertex; 2]> {
        let mut turn = 0;
        loop {
            turn += 1;
            self.meter.tick(1)?;
            let (label, budget) = label_and_budget(turn);
            if let Some(vertices) = self.try_label(label, budget)? {
                return Ok(vertices);
            }
        }
    }

    /// Follows the path of `label`, if there is such a label, in each precision that `budget` affords.
    fn try_label(&mut self, label: usize, budget: u64) -> Result<Option<[Vertex; 2]>> {
        while let Some(&precision) = self.precisions.get(label)
            && let pivots @ FIRST_BUDGET.. = budget / precision.cost()
        {
            let paths = match &mut self.paths[precision as usize] {
                Some(paths) => paths,
                empty => empty.insert(precision.paths(self.polytopes, self.meter)?),
            };
            match paths.follow(label, pivots, self.meter)? {
                End::OutOfPivots
                    if precision == Precision::Exact || pivots < MOST_APPROXIMATE_PIVOTS =>
                {
                    break;
                }
                End::OutOfPivots | End::NumericalFailure => {}
                End::Reached(bases) => {
                    let vertices =
                        checked_vertices(self.polytopes, &bases, self.unlucky_primes, self.meter)?;
                    if vertices.is_some() {
                        return Ok(vertices);
                    }
                    self.unlucky_primes += usize::from(precision == Precision::Exact);
                }
            }
            self.precisions[label] = precision.next();
        }
        Ok(None)
    }
}

/// Whose `turn` it is, counting from 1, and for how many pivots in floats.
///
/// In some games a few paths are far shorter than the rest, and in others all are long. So each
/// budget goes through the labels in order, and one that is four times as large gets a quarter as
/// many turns. Whichever budget suits the game has an equal share of the time.
fn label_and_budget(turn: u64) -> (usize, u64) {
    let shift = turn.trailing_zeros() / 2 * 2;
    let count = turn >> shift;
    (usize::try_from(count - count / 4 - 1).unwrap_or(usize::MAX), FIRST_BUDGET << shift)
}

#[cfg(test)]
mod tests {
    use super::super::super::polytope::Bimatrix;
    use super::*;
    use crate::normal_form::Equilibrium;
    use crate::normal_form::{NormalFormGame, from_fn, is_equilibrium};
    use crate::number::splitmix64;
    use crate::{Limits, Rational};

    /// Payoffs of 0, 1 or 2 times `unit`, plus less than `spread`.
    fn game(seed: usize, unit: Rational, spread: u64) -> impl NormalFormGame {
        from_fn(&[2 + seed % 6, 2 + seed % 7], move |player, at| {
            let bits = splitmix64((((seed * 2 + player) * 8 + at[0]) * 8 + at[1]) as u64) >> 32;
            &unit * (bits % 3) + bits / 3 % spread
        })
    }

    fn assert_every_path_ends_well(game: impl NormalFormGame, precision: Precision) {
        let limits = &Limits::new();
        let meter = &Meter::start(limits).unwrap();
        let polytopes = &Bimatrix::of(&game, meter).unwrap().polytopes;
        let paths = precision.paths(polytopes, meter).unwrap();
        for label in 0..polytopes[1].strategy_labels().end {
            let Ok(End::Reached(bases)) = paths.follow(label, 1000, meter) else {
                panic!("{precision:?} finds no end for label {label}");
            };
            let vertices = checked_vertices(polytopes, &bases, 0, meter).unwrap().unwrap();
            assert!(is_equilibrium(&game, Equilibrium::at(vertices, 2).mixes(), limits).unwrap());
        }
    }

    /// A fault in one precision would otherwise show only as a slow game, since the next precision takes over.
    #[test]
    fn each_precision_alone_solves_degenerate_games() {
        for precision in [
            Precision::Floats,
            Precision::FloatsWithMildPenalties,
            Precision::Fixed,
            Precision::Exact,
        ] {
            (0..150)
                .for_each(|seed| assert_every_path_ends_well(game(seed, 1.into(), 1), precision));
        }
    }

    #[test]
    fn the_long_precisions_see_what_floats_cannot() {
        for precision in [Precision::Fixed, Precision::Exact] {
            let unit = Rational::from(10).pow(40);
            (0..60).for_each(|seed| {
                assert_every_path_ends_well(game(seed, unit.clone(), 999), precision)
            });
        }
    }

    #[test]
    fn mild_penalties_stand_in_for_huge_ones() {
        for seed in 0..20 {
            let plain = game(42 * seed + 41, 0.into(), 999);
            let penalised = from_fn(&[7, 8], |player, at| match at[0] == at[1] {
                true => -Rational::from(10).pow(40),
                false => plain.payoff(player, at),
            });
            let meter = &Meter::start(&Limits::new()).unwrap();
            let polytopes = &Bimatrix::of(&penalised, meter).unwrap().polytopes;
            let mut turns = Restarts::new(polytopes, meter);
            assert!((0..15).any(|label| turns.try_label(label, 256).unwrap().is_some()));
        }
    }

    #[test]
    fn a_label_that_misleads_every_approximation_ends_exactly() {
        struct Astray;
        impl Paths for Astray {
            fn follow(&self, _: usize, _: u64, _: &Meter) -> Result<End> {
                Ok(End::NumericalFailure)
            }
        }
        let (game, limits) = (game(41, 1.into(), 999), &Limits::new());
        let meter = &Meter::start(limits).unwrap();
        let polytopes = &Bimatrix::of(&game, meter).unwrap().polytopes;
        let mut turns = Restarts::new(polytopes, meter);
        turns.paths[..Precision::Exact as usize].fill_with(|| Some(Box::new(Astray)));
        let vertices = turns.try_label(0, 1 << 20).unwrap().unwrap();
        assert!(is_equilibrium(&game, Equilibrium::at(vertices, 2).mixes(), limits).unwrap());
    }

    #[test]
    fn every_label_gets_every_budget_in_order() {
        for budget in [8, 32, 128] {
            let turns = (1..1000).map(label_and_budget).filter(|turn| turn.1 == budget);
            assert!(turns.map(|turn| turn.0).take(20).eq(0..20));
        }
    }
}

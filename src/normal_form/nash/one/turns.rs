//! Which path to follow next, how far, and in what arithmetic.

use super::super::polytope::{Polytope, Vertex};
use super::check::checked_vertices;
use super::exact::Exact;
use super::fixed::Fixed;
use super::floats::{Floats, least, least_but_penalties};
use super::path::{End, Paths};
use crate::Result;
use crate::limits::Meter;

const FIRST_BUDGET: u64 = 8;

/// An approximate path has drifted beyond use long before this many pivots.
const MOST_APPROXIMATE_PIVOTS: u64 = 1 << 32;

/// The ways to follow a path. A label moves on to the next when one has misled it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Floats,
    FloatsWithMildPenalties,
    Fixed,
    Exact,
}

impl Way {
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
        Ok(match self {
            Self::Floats => Box::new(Floats::game(polytopes, least, meter)?),
            Self::FloatsWithMildPenalties => {
                Box::new(Floats::game(polytopes, least_but_penalties, meter)?)
            }
            Self::Fixed => Box::new(Fixed::game(polytopes, meter)?),
            Self::Exact => Box::new(Exact::game(polytopes, meter)?),
        })
    }
}

pub(super) struct Turns<'a> {
    polytopes: &'a [Polytope; 2],
    meter: &'a Meter,
    /// The way of each label.
    ways: Vec<Way>,
    /// The game for each way, made when first needed.
    paths: [Option<Box<dyn Paths>>; Way::COUNT],
    unlucky_primes: usize,
}

impl<'a> Turns<'a> {
    pub fn new(polytopes: &'a [Polytope; 2], first_way: Way, meter: &'a Meter) -> Self {
        let ways = vec![first_way; polytopes[1].strategy_labels().end];
        Self { polytopes, meter, ways, paths: Default::default(), unlucky_primes: 0 }
    }

    /// The equilibrium at the end of whichever path ends first.
    pub fn run(mut self) -> Result<[Vertex; 2]> {
        let mut turn = 0;
        loop {
            turn += 1;
            self.meter.tick(1)?;
            let (label, budget) = label_and_budget(turn);
            if let Some(vertices) = self.take(label, budget)? {
                return Ok(vertices);
            }
        }
    }

    /// Follows the path of `label`, if there is such a label, in each way that `budget` affords.
    fn take(&mut self, label: usize, budget: u64) -> Result<Option<[Vertex; 2]>> {
        while let Some(&way) = self.ways.get(label)
            && let pivots @ FIRST_BUDGET.. = budget / way.cost()
        {
            let paths = match &mut self.paths[way as usize] {
                Some(paths) => paths,
                empty => empty.insert(way.paths(self.polytopes, self.meter)?),
            };
            match paths.follow(label, pivots, self.meter)? {
                End::OutOfPivots if way == Way::Exact || pivots < MOST_APPROXIMATE_PIVOTS => break,
                End::OutOfPivots | End::Lost => {}
                End::Reached(bases) => {
                    let vertices =
                        checked_vertices(self.polytopes, &bases, self.unlucky_primes, self.meter)?;
                    if vertices.is_some() {
                        return Ok(vertices);
                    }
                    self.unlucky_primes += usize::from(way == Way::Exact);
                }
            }
            self.ways[label] = way.next();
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

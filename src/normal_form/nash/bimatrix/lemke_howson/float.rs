//! Paths in machine floats.

use super::super::polytope::Polytope;
use super::corner::{Arithmetic, RevisedBasis};
use super::path::Inequalities;
use crate::limits::Meter;
use crate::number::{splitmix64, subtract_multiple};
use crate::{Rational, Result};

/// Ties are broken by moving each bound by up to this much: far above the rounding errors, and far
/// below the gaps in most games.
const NUDGE: f64 = 1e-8;

/// An entry this much smaller than the largest in its column is taken for a rounded zero.
const NEGLIGIBLE: f64 = 1e-11;

/// A payoff this many times further below the median than the best is above it is a penalty.
const PENALTY_FROM: u32 = 1000;

/// Harsh enough to act as any harsher penalty would, yet mild enough to compute with.
const HARSHEST: f64 = -1e5;

pub(super) struct Floats;

impl Floats {
    /// Each strategy's payoffs are moved and scaled so that its `floor` is 0 and its best about 1.
    pub fn game(
        [first, second]: &[Polytope; 2],
        floor: fn(&[Rational]) -> &Rational,
        meter: &Meter,
    ) -> Result<Inequalities<Self>> {
        let convert = |payoffs: &[Rational]| {
            meter.tick(payoffs.len() * payoffs[0].items() as usize)?;
            let floor = floor(payoffs);
            let gains: Vec<_> = payoffs.iter().map(|payoff| payoff - floor).collect();
            let exponent = gains.iter().max().and_then(Rational::exponent);
            let float =
                |gain: &Rational| exponent.map_or(1.0, |e| gain.approximate(-e).max(HARSHEST));
            Ok(gains.iter().map(float).collect())
        };
        let all =
            |polytope: &Polytope| polytope.payoffs.iter_rows().map(convert).collect::<Result<_>>();
        Ok(Inequalities { arithmetic: Self, coefficients: [all(first)?, all(second)?] })
    }
}

/// The floor that keeps the polytope bounded.
pub(super) fn least(payoffs: &[Rational]) -> &Rational {
    payoffs.iter().fold(&payoffs[0], Ord::min)
}

/// The floor that keeps a huge penalty from hiding the differences between the other payoffs.
pub(super) fn least_but_penalties(payoffs: &[Rational]) -> &Rational {
    let mut sorted: Vec<_> = payoffs.iter().collect();
    sorted.sort_unstable();
    sorted.dedup();
    let (median, best) = (sorted[(sorted.len() - 1) / 2], sorted[sorted.len() - 1]);
    let threshold = median - (best - median) * PENALTY_FROM;
    sorted[sorted.partition_point(|&payoff| *payoff < threshold)]
}

impl Arithmetic for Floats {
    type Number = f64;

    fn unit(&self) -> f64 {
        1.0
    }

    fn bound(&self, reply: usize) -> f64 {
        1.0 + NUDGE * splitmix64(reply as u64) as f64 / u64::MAX as f64
    }

    fn words(&self, _: &f64) -> usize {
        1
    }

    fn product(&self, coefficient: &f64, numerator: &f64) -> f64 {
        coefficient * numerator
    }

    fn add_multiple(&self, sum: &mut [f64], coefficient: &f64, column: &[f64]) {
        subtract_multiple(sum, -coefficient, column);
    }

    fn leaving_row(&self, corner: &RevisedBasis<'_, Self>, entering: &[f64]) -> Option<usize> {
        let least =
            NEGLIGIBLE * entering.iter().fold(0.0, |largest, entry| entry.abs().max(largest));
        let (mut leaving, mut step) = (None, f64::MAX);
        for (row, (&value, &rate)) in corner.values.iter().zip(entering).enumerate() {
            if (rate > least) & (value < step * rate) {
                (leaving, step) = (Some(row), value / rate);
            }
        }
        leaving
    }

    fn eliminate(&self, column: &mut [f64], entering: &[f64], row: usize, _: &f64) {
        let step = column[row] / entering[row];
        subtract_multiple(column, step, entering);
        column[row] = step;
    }
}

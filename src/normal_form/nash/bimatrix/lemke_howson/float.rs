//! A game's payoffs in machine floats.

use crate::limits::Meter;
use crate::linear::pivot::scaling::Scale;
use crate::{Rational, Result};

/// A payoff this many times further below the median than the best is above it is a penalty.
const PENALTY_FROM: u32 = 1000;

/// Harsh enough to act as any harsher penalty would, yet mild enough to compute with.
const HARSHEST: f64 = -1e5;

/// One strategy's payoffs, moved and scaled so that `floor` is 0 and the best about 1.
pub(super) fn scaled(payoffs: &[Rational], floor: &Rational, meter: &Meter) -> Result<Vec<f64>> {
    meter.tick(payoffs.len() * payoffs[0].items() as usize)?;
    let Some(scale) = Scale::spanning(floor, payoffs.iter().fold(floor, Ord::max)) else {
        return Ok(vec![1.0; payoffs.len()]);
    };
    let float = |payoff| scale.moved(payoff).approximate(scale.shift).max(HARSHEST);
    Ok(payoffs.iter().map(float).collect())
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

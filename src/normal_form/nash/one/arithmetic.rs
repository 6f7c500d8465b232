//! The two arithmetics of a path: floats to scout, and integers to be sure.

use multiversion::multiversion;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::super::polytope::Polytope;
use super::path::{Arithmetic, Corner, Variable};
use crate::limits::Meter;
use crate::linear::Matrix;
use crate::{Rational, Result};

/// Floats break ties by moving each bound by up to this much: far above their rounding errors, and
/// far below the gaps in most games.
const NUDGE: f64 = 1e-8;

/// An entry this much smaller than the largest in its column is taken for a rounded zero.
const NEGLIGIBLE: f64 = 1e-10;

/// Each strategy's payoffs, moved and scaled to run from 0 to 1 or 2.
///
/// A reply that can never be best gets zeros, so that a huge penalty for it hides no other payoff.
pub(super) fn in_floats(polytope: &Polytope, meter: &Meter) -> Result<Vec<Vec<f64>>> {
    let contenders = contenders(&polytope.payoffs, meter)?;
    let convert = |payoffs: &[Rational]| {
        meter.tick(payoffs.len() * payoffs[0].items() as usize)?;
        let contending = contenders.iter().map(|&reply| &payoffs[reply]);
        let least = contending.clone().min().cloned().unwrap_or_default();
        let exponent = contending.max().and_then(|most| (most - &least).exponent());
        let mut floats = vec![0.0; payoffs.len()];
        for &reply in &contenders {
            floats[reply] =
                exponent.map_or(1.0, |exponent| (&payoffs[reply] - &least).approximate(-exponent));
        }
        Ok(floats)
    };
    polytope.payoffs.iter_rows().map(convert).collect()
}

/// The replies whose best payoff is not below the worst of some other reply.
fn contenders(payoffs: &Matrix, meter: &Meter) -> Result<Vec<usize>> {
    let mut ranges: Vec<_> = payoffs.row(0).iter().map(|payoff| (payoff, payoff)).collect();
    for row in payoffs.iter_rows() {
        meter.tick(row.len())?;
        for ((worst, best), payoff) in ranges.iter_mut().zip(row) {
            (*worst, *best) = (payoff.min(worst), payoff.max(best));
        }
    }
    let assured = ranges.iter().map(|&(worst, _)| worst).max();
    Ok((0..ranges.len()).filter(|&reply| Some(ranges[reply].1) >= assured).collect())
}

impl Arithmetic for f64 {
    fn bound(reply: usize) -> Self {
        1.0 + NUDGE * scrambled(reply as u64) as f64 / u64::MAX as f64
    }

    fn cost(&self) -> usize {
        1
    }

    fn add_multiple(sum: &mut [Self], factor: &Self, column: &[Self]) {
        add_multiple(sum, *factor, column);
    }

    fn add_product(&mut self, first: &Self, second: &Self) {
        *self += first * second;
    }

    fn leaving_row(corner: &Corner<Self>, entering: &[Self]) -> Option<usize> {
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

    fn eliminate(column: &mut [Self], entering: &[Self], row: usize, _: &Self) {
        let step = column[row] / entering[row];
        Self::add_multiple(column, &-step, entering);
        column[row] = step;
    }

    fn denominator(_: &Self) -> Self {
        1.0
    }
}

#[multiversion(targets = "simd")]
fn add_multiple(sum: &mut [f64], factor: f64, column: &[f64]) {
    sum.iter_mut().zip(column).for_each(|(sum, entry)| *sum += factor * entry);
}

/// Bits with no pattern that a game's payoffs could share.
fn scrambled(seed: u64) -> u64 {
    let stir = |bits: u64, _| (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (0..3).fold(seed + 1, stir)
}

/// Fraction-free: every column is over the last pivot, by which the next step divides exactly.
impl Arithmetic for BigInt {
    fn bound(_: usize) -> Self {
        Self::ONE
    }

    fn cost(&self) -> usize {
        (self.bits() as usize / 64 + 4).pow(2)
    }

    fn add_multiple(sum: &mut [Self], factor: &Self, column: &[Self]) {
        sum.iter_mut().zip(column).for_each(|(sum, entry)| sum.add_product(factor, entry));
    }

    fn add_product(&mut self, first: &Self, second: &Self) {
        *self += first * second;
    }

    /// Ties go by the columns of the inverse in turn, as if reply `j` had its bound raised by `ε^j`.
    /// The rows of an inverse are independent, so one row wins, and the path cannot cycle.
    fn leaving_row(corner: &Corner<Self>, entering: &[Self]) -> Option<usize> {
        let mut rows: Vec<_> =
            (0..entering.len()).filter(|&row| entering[row].is_positive()).collect();
        keep_least(&mut rows, &corner.values, entering);
        for (reply, column) in corner.inverse.iter().enumerate() {
            match (rows.len(), column.is_empty()) {
                (..=1, _) => break,
                (_, true) => rows.retain(|&row| corner.basic[row] != Variable::Slack(reply)),
                (_, false) => keep_least(&mut rows, column, entering),
            }
        }
        rows.pop()
    }

    fn eliminate(column: &mut [Self], entering: &[Self], row: usize, denominator: &Self) {
        let (pivot, kept) = (&entering[row], column[row].clone());
        for (entry, rate) in column.iter_mut().zip(entering) {
            *entry *= pivot;
            if !kept.is_zero() {
                *entry -= rate * &kept;
            }
            *entry /= denominator;
        }
        column[row] = kept;
    }

    fn denominator(pivot: &Self) -> Self {
        pivot.clone()
    }
}

/// Keeps the rows with the least ratio.
fn keep_least(rows: &mut Vec<usize>, numers: &[BigInt], denoms: &[BigInt]) {
    let order = |a: usize, b: usize| (&numers[a] * &denoms[b]).cmp(&(&numers[b] * &denoms[a]));
    if let Some(least) = rows.iter().copied().min_by(|&a, &b| order(a, b)) {
        rows.retain(|&row| order(row, least).is_eq());
    }
}

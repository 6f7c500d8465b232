//! Paths in integers, which never go astray.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::super::polytope::Polytope;
use super::corner::{Arithmetic, RevisedBasis, Variable};
use super::path::Inequalities;
use crate::Result;
use crate::limits::Meter;

/// Fraction-free: every column is over the last pivot, by which the next step divides exactly.
pub(super) struct Exact;

impl Exact {
    pub fn game([first, second]: &[Polytope; 2], meter: &Meter) -> Result<Inequalities<Self>> {
        let coefficients = [first.in_integers(meter)?.1, second.in_integers(meter)?.1];
        Ok(Inequalities { arithmetic: Self, coefficients })
    }
}

impl Arithmetic for Exact {
    type Number = BigInt;

    fn unit(&self) -> BigInt {
        BigInt::ONE
    }

    fn denominator_after(&self, pivot: &BigInt) -> BigInt {
        pivot.clone()
    }

    fn bound(&self, _: usize) -> BigInt {
        BigInt::ONE
    }

    fn words(&self, denominator: &BigInt) -> usize {
        4 + denominator.bits() as usize / 64
    }

    fn product(&self, coefficient: &BigInt, numerator: &BigInt) -> BigInt {
        coefficient * numerator
    }

    fn add_multiple(&self, sum: &mut [BigInt], coefficient: &BigInt, column: &[BigInt]) {
        sum.iter_mut().zip(column).for_each(|(sum, entry)| *sum += coefficient * entry);
    }

    /// Ties go by the columns of the inverse in turn, as if reply `j` had its bound raised by
    /// `ε^j`. The rows of an inverse are independent, so one row wins, and the path cannot cycle.
    fn leaving_row(&self, corner: &RevisedBasis<'_, Self>, entering: &[BigInt]) -> Option<usize> {
        let mut rows: Vec<_> =
            (0..entering.len()).filter(|&row| entering[row].is_positive()).collect();
        keep_least_ratios(&mut rows, &corner.values, entering);
        for (reply, column) in corner.inverse.iter().enumerate() {
            match (rows.len(), column.is_empty()) {
                (..=1, _) => break,
                (_, true) => rows.retain(|&row| corner.basic[row] != Variable::Slack(reply)),
                (_, false) => keep_least_ratios(&mut rows, column, entering),
            }
        }
        rows.pop()
    }

    fn eliminate(
        &self,
        column: &mut [BigInt],
        entering: &[BigInt],
        row: usize,
        denominator: &BigInt,
    ) {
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
}

/// The denominators of `rows` are positive.
pub(super) fn keep_least_ratios(rows: &mut Vec<usize>, numers: &[BigInt], denoms: &[BigInt]) {
    let order = |a: usize, b: usize| (&numers[a] * &denoms[b]).cmp(&(&numers[b] * &denoms[a]));
    if let Some(least) = rows.iter().copied().min_by(|&a, &b| order(a, b)) {
        rows.retain(|&row| order(row, least).is_eq());
    }
}

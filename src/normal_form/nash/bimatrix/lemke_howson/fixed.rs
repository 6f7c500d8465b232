//! Paths in fixed-point numbers, as long as the game's finest difference needs.
//!
//! Exact numbers grow with the size of the support. These do not.

use num_bigint::BigInt;

use super::super::polytope::Polytope;
use super::corner::{Arithmetic, RevisedBasis};
use super::exact::keep_least_ratios;
use super::float::least;
use super::path::Inequalities;
use crate::limits::Meter;
use crate::number::splitmix64;
use crate::{Rational, Result};

/// The places kept for rounding errors to grow into, and again for the nudges that break ties.
const SPARE: u64 = 64;

pub(super) struct Fixed {
    /// The binary places after the point.
    places: u64,
    /// The places that a rounding error may spoil.
    noise: u64,
}

impl Fixed {
    /// Each strategy's payoffs are moved and scaled to run from 0 to about 1.
    pub fn game([first, second]: &[Polytope; 2], meter: &Meter) -> Result<Inequalities<Self>> {
        let mut depth = 0;
        for payoffs in first.payoffs.iter_rows().chain(second.payoffs.iter_rows()) {
            meter.tick(payoffs.len() * 16)?;
            depth = depth.max(bits_to_tell_apart(payoffs));
        }
        // A pivot on the finest difference magnifies the errors by as much as that is small.
        let arithmetic = Self { places: 2 * (depth + SPARE), noise: depth + SPARE };
        let words = arithmetic.words(&BigInt::ZERO);
        let cells = first.payoffs.entries().len() as u64;
        meter.check_size("the payoffs in long numbers", cells.saturating_mul(words as u64))?;
        let convert = |payoffs: &[Rational]| {
            meter.tick(payoffs.len() * words * words)?;
            Ok(arithmetic.scaled(payoffs))
        };
        let all =
            |polytope: &Polytope| polytope.payoffs.iter_rows().map(convert).collect::<Result<_>>();
        Ok(Inequalities { coefficients: [all(first)?, all(second)?], arithmetic })
    }

    fn scaled(&self, payoffs: &[Rational]) -> Vec<BigInt> {
        let floor = least(payoffs);
        let range = payoffs.iter().fold(floor, Ord::max) - floor;
        let fixed = |share: Rational| (share.numer() << self.places) / share.denom();
        let share =
            |payoff: &Rational| (payoff - floor).checked_div(&range).unwrap_or(Rational::ONE);
        payoffs.iter().map(share).map(fixed).collect()
    }
}

/// The base-2 logarithm of the range over the smallest gap.
fn bits_to_tell_apart(payoffs: &[Rational]) -> u64 {
    let mut sorted: Vec<_> = payoffs.iter().collect();
    sorted.sort_unstable();
    let finest = sorted.windows(2).filter_map(|pair| (pair[1] - pair[0]).exponent()).min();
    let widest = (sorted[sorted.len() - 1] - sorted[0]).exponent();
    widest.zip(finest).map_or(0, |(widest, finest)| widest.abs_diff(finest))
}

impl Arithmetic for Fixed {
    type Number = BigInt;

    fn unit(&self) -> BigInt {
        BigInt::ONE << self.places
    }

    fn bound(&self, reply: usize) -> BigInt {
        self.unit() + (BigInt::from(splitmix64(reply as u64) >> 24) << self.noise)
    }

    fn words(&self, _: &BigInt) -> usize {
        4 + self.places as usize / 64
    }

    fn product(&self, coefficient: &BigInt, numerator: &BigInt) -> BigInt {
        (coefficient * numerator) >> self.places
    }

    fn add_multiple(&self, sum: &mut [BigInt], coefficient: &BigInt, column: &[BigInt]) {
        sum.iter_mut()
            .zip(column)
            .for_each(|(sum, entry)| *sum += self.product(coefficient, entry));
    }

    fn leaving_row(&self, corner: &RevisedBasis<'_, Self>, entering: &[BigInt]) -> Option<usize> {
        let least = BigInt::ONE << self.noise;
        let mut rows: Vec<_> = (0..entering.len()).filter(|&row| entering[row] > least).collect();
        keep_least_ratios(&mut rows, &corner.values, entering);
        rows.pop()
    }

    fn eliminate(&self, column: &mut [BigInt], entering: &[BigInt], row: usize, _: &BigInt) {
        let step = (&column[row] << self.places) / &entering[row];
        self.add_multiple(column, &-&step, entering);
        column[row] = step;
    }
}

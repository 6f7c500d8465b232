//! Rational reconstruction (Wang, 1981): from a p-adic solution of `A x = b` to proved fractions.
//!
//! If `n ≡ d x` modulo a power of `p`, then `A n − d b` is a multiple of that power. Where `n`
//! and `d` are short enough, it is also smaller than that power, and so it is zero.

use num_bigint::BigInt;
use num_integer::Integer;

use super::prime::{Prime, balanced};
use crate::Result;
use crate::limits::Meter;
use crate::number::{Fractions, reconstruct_denominator};

/// The bits by which a number must fall short of the modulus before we take it for no accident.
const GAP_BITS: u64 = 32;

/// The bits that an expansion needs beyond those of its fractions.
pub const SPARE_BITS: u64 = GAP_BITS + 8;

/// The lowest digits of a solution.
pub struct Expansion<'a> {
    pub prime: Prime,
    /// For each place, every unknown's digit.
    pub digits: &'a [Vec<i32>],
    pub row_sum_bits: u64,
    pub rhs_bits: u64,
}

/// So many of the lowest digits, and the power of the prime that they reach.
struct Precision {
    length: usize,
    modulus: BigInt,
}

impl Expansion<'_> {
    /// The solution, or `None` if there are too few digits to prove one.
    ///
    /// The unknowns mostly share one denominator. Once an unknown has given it away, each other
    /// one costs a single product, at about half the precision.
    pub fn reconstruct(
        &self,
        unknowns: usize,
        known_denom: &BigInt,
        meter: &Meter,
    ) -> Result<Option<Fractions>> {
        let full = self.precision(u64::MAX);
        let mut working = self.precision(0);
        let mut denom = known_denom.clone();
        loop {
            let mut numers: Vec<BigInt> = Vec::with_capacity(unknowns);
            // Every numerator is congruent to `denom × unknown` modulo a number this long.
            let mut shared_bits = full.modulus.bits();
            for unknown in 0..unknowns {
                meter.tick(working.length.pow(2))?;
                let numer = self.scaled(unknown, &denom, &working);
                if self.is_short(&numer, &denom, &working) {
                    shared_bits = shared_bits.min(working.modulus.bits());
                    numers.push(numer);
                    continue;
                }
                let Some((numer, factor)) = self.fraction(unknown, &denom, &full, meter)? else {
                    return Ok(None);
                };
                numers.iter_mut().for_each(|earlier| *earlier *= &factor);
                denom *= factor;
                let bits = self.residual_bits(&numer, &denom) + 2 * GAP_BITS;
                working = self.precision(bits.max(working.modulus.bits()));
                numers.push(numer);
            }
            if numers.iter().all(|numer| self.residual_bits(numer, &denom) < shared_bits) {
                return Ok(Some(Fractions { numers, denom }));
            }
        }
    }

    /// `denom × unknown` as a short numerator and what it adds to the denominator.
    fn fraction(
        &self,
        unknown: usize,
        denom: &BigInt,
        full: &Precision,
        meter: &Meter,
    ) -> Result<Option<(BigInt, BigInt)>> {
        let residue = self.scaled(unknown, denom, full).mod_floor(&full.modulus);
        // The gap grows with the digits, so that no early large quotient can mislead us for ever.
        let gap = GAP_BITS + full.modulus.bits() / 128;
        let factor =
            reconstruct_denominator(residue.magnitude(), full.modulus.magnitude(), gap, meter)?;
        let fraction = factor.map(|factor| (balanced(&(residue * &factor), &full.modulus), factor));
        Ok(fraction.filter(|(numer, factor)| self.is_short(numer, &(denom * factor), full)))
    }

    /// The number nearest to zero that is congruent to `denom × unknown`.
    fn scaled(&self, unknown: usize, denom: &BigInt, precision: &Precision) -> BigInt {
        let digits: Vec<_> =
            self.digits[..precision.length].iter().map(|place| place[unknown]).collect();
        balanced(&(self.prime.join(&digits) * denom), &precision.modulus)
    }

    /// The fewest digits that make so many bits, or all of them.
    fn precision(&self, bits: u64) -> Precision {
        let length = self.prime.digits_in(bits).min(self.digits.len());
        Precision { length, modulus: BigInt::from(self.prime.value()).pow(length as u32) }
    }

    fn is_short(&self, numer: &BigInt, denom: &BigInt, precision: &Precision) -> bool {
        self.residual_bits(numer, denom) + GAP_BITS < precision.modulus.bits()
    }

    /// An upper bound on the length of `A n − d b`, if `numer` is the longest entry of `n`.
    fn residual_bits(&self, numer: &BigInt, denom: &BigInt) -> u64 {
        (numer.bits() + self.row_sum_bits).max(denom.bits() + self.rhs_bits) + 1
    }
}

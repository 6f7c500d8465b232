//! To `f64`, and the one vector operation that the float kernels share.

use multiversion::multiversion;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::Rational;
use super::rational::Repr::{Big, Small};

impl Rational {
    /// The nearest `f64`, which is infinite for a number beyond the range of floats.
    pub fn to_f64(&self) -> f64 {
        const EXACT_IN_A_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;
        match self.0 {
            Small(numer, denom) if numer.unsigned_abs().max(denom.get()) <= EXACT_IN_A_FLOAT => {
                numer as f64 / denom.get() as f64
            }
            _ => BigRational::from(self).to_f64().unwrap_or(f64::NAN),
        }
    }

    /// The base-2 logarithm of the magnitude, to within 1. `None` for zero.
    #[inline]
    pub(crate) fn exponent(&self) -> Option<i64> {
        match &self.0 {
            Small(numer, denom) => {
                Some(i64::from(numer.unsigned_abs().checked_ilog2()?) - i64::from(denom.ilog2()))
            }
            Big(big) => Some(big.numer().bits() as i64 - big.denom().bits() as i64),
        }
    }

    /// About `self × 2^shift`, even where `self` alone is beyond the range of floats. It errs by less
    /// than six roundings, or by less than 2^-800 where the result is that small. Proofs rely on this.
    #[inline]
    pub(crate) fn approximate(&self, shift: i64) -> f64 {
        match &self.0 {
            Small(numer, denom) => times_power_of_two(*numer as f64 / denom.get() as f64, shift),
            Big(big) => {
                let (numer, numer_shift) = leading_bits(big.numer());
                let (denom, denom_shift) = leading_bits(big.denom());
                times_power_of_two(numer / denom, shift + numer_shift - denom_shift)
            }
        }
    }
}

/// `vector −= factor × other`.
#[multiversion(targets = "simd")]
pub(crate) fn subtract_multiple(vector: &mut [f64], factor: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(entry, other)| *entry -= factor * other);
}

/// About `number × 2^shift`.
#[inline]
pub(crate) fn approximate_integer(number: &BigInt, shift: i64) -> f64 {
    let (leading, own_shift) = leading_bits(number);
    times_power_of_two(leading, own_shift + shift)
}

/// A float and a shift with `number ≈ float × 2^shift`, from the top two words.
#[inline]
fn leading_bits(number: &BigInt) -> (f64, i64) {
    let mut words = number.iter_u64_digits();
    let top = words.next_back().unwrap_or(0) as f64;
    let shift = 64 * words.len() as i64;
    let magnitude = top + times_power_of_two(words.next_back().unwrap_or(0) as f64, -64);
    (if number.is_negative() { -magnitude } else { magnitude }, shift)
}

/// Saturates at shifts of about ±900, which keeps every product finite.
#[inline]
fn times_power_of_two(x: f64, shift: i64) -> f64 {
    x * f64::from_bits(((shift.clamp(-900, 900) + 1023) as u64) << 52)
}

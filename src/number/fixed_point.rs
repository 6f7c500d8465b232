//! Binary fixed-point numbers: an integer `n` stands for `n / 2^places`.
//!
//! They serve where floats are too short and exact numbers would grow at every step. Each
//! operation is wrong by less than one unit in the last place.

use num_bigint::BigInt;

use super::{Rational, approximate_integer};

/// The arithmetic of numbers that have so many binary `places` after the point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixedPoint {
    pub places: u64,
}

impl FixedPoint {
    pub fn one(self) -> BigInt {
        BigInt::ONE << self.places
    }

    /// `value × 2^shift`, rounded towards zero.
    pub fn round(self, value: &Rational, shift: i64) -> BigInt {
        let ((numer, denom), shift) = (value.parts(), shift + self.places as i64);
        (&*numer << shift.max(0)) / (&*denom << (-shift).max(0))
    }

    #[inline]
    pub fn product(self, a: &BigInt, b: &BigInt) -> BigInt {
        (a * b) >> self.places
    }

    /// The divisor is not zero.
    #[inline]
    pub fn quotient(self, dividend: &BigInt, divisor: &BigInt) -> BigInt {
        (dividend << self.places) / divisor
    }

    #[inline]
    pub fn to_f64(self, number: &BigInt) -> f64 {
        approximate_integer(number, -(self.places as i64))
    }
}

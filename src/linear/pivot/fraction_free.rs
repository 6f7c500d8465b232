//! The integers that a tableau can hold.

use std::cmp::Ordering;
use std::fmt::Debug;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::Rational;
use crate::number::approximate_integer;

/// An integer type with the few operations of a fraction-free pivot.
pub(crate) trait Entry: Clone + Debug + Default {
    /// The width with the sign, if it is fixed.
    const BITS: Option<u64>;

    /// What all the rows of one pivot share.
    type Step;

    /// The value must fit.
    fn from_big(value: &BigInt) -> Self;

    fn to_big(&self) -> BigInt;

    fn to_rational(&self) -> Rational {
        self.to_big().into()
    }

    fn is_zero(&self) -> bool;

    fn is_negative(&self) -> bool;

    fn negated(&self) -> Self;

    /// A `b` for which the magnitude is at most `2^b`: the length, for a positive number.
    fn bits(&self) -> u64;

    /// The value must not be zero.
    fn trailing_zeros(&self) -> u64;

    /// About `self / 2^shift`. A fixed width ignores `shift`, and is right to 50 bits.
    fn approximate(&self, shift: u64) -> f64;

    /// How `a × b` compares with `c × d`.
    fn compare_products(first: [&Self; 2], second: [&Self; 2]) -> Ordering;

    fn step(pivot: &Self, previous_pivot: &Self) -> Self::Step;

    /// Sets `row` to `(pivot × row + factor × pivot_row) / previous_pivot`, which is whole.
    /// Returns the largest [`bits`](Self::bits) among the results.
    fn eliminate(row: &mut [Self], factor: &Self, pivot_row: &[Self], step: &Self::Step) -> u64;
}

impl Entry for BigInt {
    const BITS: Option<u64> = None;

    type Step = [Self; 2];

    fn from_big(value: &BigInt) -> Self {
        value.clone()
    }

    fn to_big(&self) -> BigInt {
        self.clone()
    }

    fn is_zero(&self) -> bool {
        Zero::is_zero(self)
    }

    fn is_negative(&self) -> bool {
        Signed::is_negative(self)
    }

    fn negated(&self) -> Self {
        -self
    }

    fn bits(&self) -> u64 {
        Self::bits(self)
    }

    fn trailing_zeros(&self) -> u64 {
        Self::trailing_zeros(self).unwrap_or(0)
    }

    fn approximate(&self, shift: u64) -> f64 {
        approximate_integer(self, -(shift as i64))
    }

    fn compare_products([a, b]: [&Self; 2], [c, d]: [&Self; 2]) -> Ordering {
        (a * b).cmp(&(c * d))
    }

    fn step(pivot: &Self, previous_pivot: &Self) -> Self::Step {
        [pivot.clone(), previous_pivot.clone()]
    }

    fn eliminate(row: &mut [Self], factor: &Self, pivot_row: &[Self], step: &Self::Step) -> u64 {
        let [pivot, previous_pivot] = step;
        let update = |(entry, above): (&mut Self, &Self)| {
            *entry = (pivot * &*entry + factor * above) / previous_pivot;
            Self::bits(entry)
        };
        row.iter_mut().zip(pivot_row).map(update).max().unwrap_or(0)
    }
}

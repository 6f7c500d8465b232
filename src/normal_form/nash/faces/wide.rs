//! Integers of a few machine words.
//!
//! A pivot's division is exact, so it needs no division at all. Where the divisor is `2^s × odd`,
//! multiplying by the inverse of `odd` modulo the width gives the quotient times `2^s`, however far
//! the products overflowed on the way. It is right whenever that result fits: see [`bits_needed`].

use std::array;
use std::cmp::Ordering;

use num_bigint::BigInt;

use super::entry::Entry;
use crate::Rational;

/// An integer in two's complement, with the lowest word first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wide<const WORDS: usize>([u64; WORDS]);

/// The width in which a pivot is exact, if no entry's magnitude is above `2^entry_bits`.
///
/// A sum of two products is at most `2^(2 × entry_bits + 1)`. Dividing by the odd part of the
/// previous pivot takes off all but one of that part's bits, and the sign needs two more.
pub(super) fn bits_needed(entry_bits: u64, previous_pivot: &impl Entry) -> u64 {
    match previous_pivot.trailing_zeros() {
        twos @ ..64 => 2 * entry_bits + 4 - (previous_pivot.bits() - twos),
        _ => u64::MAX,
    }
}

impl<const WORDS: usize> Wide<WORDS> {
    /// The same value in another width, which it must fit.
    #[inline]
    pub fn resized<const OTHER: usize>(&self) -> Wide<OTHER> {
        Wide(array::from_fn(|index| self.word(index)))
    }

    #[inline]
    fn from_word(word: u64) -> Self {
        Self(array::from_fn(|index| if index == 0 { word } else { 0 }))
    }

    /// All ones for a negative number, else all zeros.
    #[inline]
    fn sign_word(&self) -> u64 {
        (self.0[WORDS - 1] as i64 >> 63) as u64
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        if index < WORDS { self.0[index] } else { self.sign_word() }
    }

    /// `self + a × b`, wrapping.
    #[inline]
    fn plus_product(mut self, a: &Self, b: &Self) -> Self {
        for i in 0..WORDS {
            let mut carry = 0;
            for j in 0..WORDS - i {
                let sum =
                    u128::from(a.0[i]) * u128::from(b.0[j]) + u128::from(self.0[i + j]) + carry;
                self.0[i + j] = sum as u64;
                carry = sum >> 64;
            }
        }
        self
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self::default().plus_product(self, other)
    }

    /// Shifts right by less than a word.
    #[inline]
    fn shifted(&self, shift: u64) -> Self {
        let shift = shift % 64;
        Self(array::from_fn(|index| match self.0.get(index + 1) {
            Some(above) => self.0[index] >> shift | above << 1 << (63 - shift),
            None => (self.0[index] as i64 >> shift) as u64,
        }))
    }

    /// The inverse of an odd number modulo the width. Each of Newton's steps doubles the right
    /// bits.
    #[inline]
    fn inverse(&self) -> Self {
        let low = self.0[0];
        let right_to_five_bits = low.wrapping_mul(3) ^ 2;
        let refine = |x: u64, _| x.wrapping_mul(2u64.wrapping_sub(low.wrapping_mul(x)));
        let right_to_a_word = Self::from_word((0..4).fold(right_to_five_bits, refine));
        let refine = |x: Self, _| x.times(&Self::from_word(2).plus_product(&self.negated(), &x));
        (0..WORDS.next_power_of_two().ilog2()).fold(right_to_a_word, refine)
    }

    /// The bits that differ from the sign.
    #[inline]
    fn significant(&self) -> [u64; WORDS] {
        self.0.map(|word| word ^ self.sign_word())
    }
}

#[inline]
fn length<const WORDS: usize>(words: [u64; WORDS]) -> u64 {
    let end = |index: usize| 64 * (index as u64 + 1) - u64::from(words[index].leading_zeros());
    (0..WORDS).fold(0, |below, index| if words[index] == 0 { below } else { end(index) })
}

impl<const WORDS: usize> Default for Wide<WORDS> {
    #[inline]
    fn default() -> Self {
        Self([0; WORDS])
    }
}

/// A pivot, with the division folded in.
pub(super) struct Step<const WORDS: usize> {
    pivot_over_odd: Wide<WORDS>,
    one_over_odd: Wide<WORDS>,
    twos: u64,
}

impl<const WORDS: usize> Entry for Wide<WORDS> {
    const BITS: Option<u64> = Some(64 * WORDS as u64);

    type Step = Step<WORDS>;

    fn from_big(value: &BigInt) -> Self {
        let mut words = value.iter_u64_digits();
        let magnitude = Self(array::from_fn(|_| words.next().unwrap_or(0)));
        if value.is_negative() { magnitude.negated() } else { magnitude }
    }

    fn to_big(&self) -> BigInt {
        BigInt::from_signed_bytes_le(self.0.map(u64::to_le_bytes).as_flattened())
    }

    fn to_rational(&self) -> Rational {
        if self.bits() < 64 { (self.0[0] as i64).into() } else { self.to_big().into() }
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    fn is_negative(&self) -> bool {
        self.sign_word() != 0
    }

    #[inline]
    fn negated(&self) -> Self {
        let mut carry = true;
        Self(self.0.map(|word| {
            let sum;
            (sum, carry) = (!word).overflowing_add(carry.into());
            sum
        }))
    }

    #[inline]
    fn bits(&self) -> u64 {
        length(self.significant())
    }

    #[inline]
    fn trailing_zeros(&self) -> u64 {
        let index = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * index as u64 + u64::from(self.0[index].trailing_zeros())
    }

    /// Reads each word as a signed digit, so that a small negative number does not cancel away.
    #[inline]
    fn approximate(&self, _shift: u64) -> f64 {
        const RADIX: f64 = (1u128 << 64) as f64;
        let digit = |index: usize| match index {
            0 => self.0[0] as i64 as f64,
            _ => (self.0[index] as i64).saturating_add((self.0[index - 1] >> 63) as i64) as f64,
        };
        (0..WORDS - 1).rfold(digit(WORDS - 1), |high, index| high * RADIX + digit(index))
    }

    #[inline]
    fn compare_products(first: [&Self; 2], second: [&Self; 2]) -> Ordering {
        if WORDS == 1 {
            let product =
                |[a, b]: [&Self; 2]| i128::from(a.0[0] as i64) * i128::from(b.0[0] as i64);
            return product(first).cmp(&product(second));
        }
        let product = |[a, b]: [&Self; 2]| a.to_big() * b.to_big();
        product(first).cmp(&product(second))
    }

    #[inline]
    fn step(pivot: &Self, previous_pivot: &Self) -> Step<WORDS> {
        let twos = previous_pivot.trailing_zeros();
        let one_over_odd = previous_pivot.shifted(twos).inverse();
        Step { pivot_over_odd: pivot.times(&one_over_odd), one_over_odd, twos }
    }

    #[inline]
    fn eliminate(row: &mut [Self], factor: &Self, pivot_row: &[Self], step: &Step<WORDS>) -> u64 {
        let factor = factor.times(&step.one_over_odd);
        let mut used = [0; WORDS];
        for (entry, above) in row.iter_mut().zip(pivot_row) {
            *entry =
                entry.times(&step.pivot_over_odd).plus_product(&factor, above).shifted(step.twos);
            let significant = entry.significant();
            used = array::from_fn(|index| used[index] | significant[index]);
        }
        length(used)
    }
}

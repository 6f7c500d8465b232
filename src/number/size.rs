//! How long numbers are, for the limits on work and size.

use num_bigint::BigInt;

use super::Rational;

/// About how many machine words `number` takes, and at least one.
#[inline]
pub(crate) fn words(number: &BigInt) -> usize {
    number.bits() as usize / 64 + 1
}

/// The items that `numbers` count for against the size limit.
#[inline]
pub(crate) fn items_of<'a>(numbers: impl IntoIterator<Item = &'a Rational>) -> u64 {
    numbers.into_iter().map(Rational::items).sum()
}

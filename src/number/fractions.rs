//! The form in which kernels hold vectors.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::{Rational, gcd, lcm, words};
use crate::Result;
use crate::limits::Meter;

/// Integers over one positive denominator, not necessarily in lowest terms.
#[derive(Clone, Debug)]
pub(crate) struct Fractions {
    pub numers: Vec<BigInt>,
    pub denom: BigInt,
}

impl Fractions {
    /// `denom` may have either sign, but is not zero.
    pub fn new(numers: Vec<BigInt>, denom: BigInt) -> Self {
        if denom.is_negative() {
            return Self {
                numers: numers.into_iter().map(|numer| -numer).collect(),
                denom: -denom,
            };
        }
        Self { numers, denom }
    }

    /// Puts `values` over their least common denominator.
    pub fn of<'a>(
        values: impl IntoIterator<Item = &'a Rational, IntoIter: Clone>,
        meter: &Meter,
    ) -> Result<Self> {
        let values = values.into_iter();
        let count = values.clone().count();
        let mut denom = BigInt::ONE;
        for value in values.clone().filter(|value| !value.is_integer()) {
            denom = lcm(&denom, &value.parts().1);
            meter.tick(denom.bits() as usize / 16)?;
            let items = (count as u64).saturating_mul(denom.bits() / 128);
            meter.check_size("the numbers over a common denominator", items)?;
        }
        meter.tick(count)?;
        if denom.is_one() {
            return Ok(Self { numers: values.map(Rational::numer).collect(), denom });
        }
        let scaled = values.map(|value| {
            let (numer, own_denom) = value.parts();
            meter.tick(denom.bits() as usize / 16)?;
            Ok(&*numer * (&denom / &*own_denom))
        });
        Ok(Self { numers: scaled.collect::<Result<_>>()?, denom })
    }

    /// A vector of zeros of the given `length`, with these fractions at `places`.
    pub fn spread(&self, places: &[usize], length: usize, meter: &Meter) -> Result<Vec<Rational>> {
        let mut vector = vec![Rational::ZERO; length];
        for (&place, value) in places.iter().zip(self.to_rationals(meter)?) {
            vector[place] = value;
        }
        Ok(vector)
    }

    /// Each fraction in lowest terms.
    ///
    /// Whatever cancels from one of them divides the product of all, so one long gcd with that
    /// product leaves only short ones to take.
    pub fn to_rationals(&self, meter: &Meter) -> Result<Vec<Rational>> {
        let cost = words(&self.denom).pow(2);
        let mut product = BigInt::ONE;
        for numer in self.numers.iter().filter(|numer| !numer.is_zero()) {
            product = product * numer % &self.denom;
            meter.tick(cost)?;
        }
        let cancellable = gcd(&product, &self.denom);
        let reduce = |numer: &BigInt| {
            if numer.is_zero() {
                return Ok(Rational::ZERO);
            }
            meter.tick(cost)?;
            let common = gcd(numer, &cancellable);
            Ok(Rational::from_coprime(numer / &common, &self.denom / &common))
        };
        self.numers.iter().map(reduce).collect()
    }
}

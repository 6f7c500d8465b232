//! A tableau in fixed-point numbers of some hundred bits.
//!
//! It is some tens of times slower than floats, and still far quicker than exact pivots, whose
//! numbers grow with the size of the basis.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, Zero};

use super::tableau::Tableau;
use crate::limits::{Meter, items_in};
use crate::linear::Axis;
use crate::number::{FixedPoint, Wide};
use crate::{Rational, Result};

/// A number has a third of `WORDS` after its binary point. An entry of the tableau has two thirds,
/// as a product of two numbers does, so that a pivot's inner loop need not shift. An overflow
/// only spoils the candidate.
pub struct FixedTableau<const WORDS: usize> {
    rows: Vec<Vec<Wide<WORDS>>>,
}

impl<const WORDS: usize> FixedTableau<WORDS> {
    pub const PRECISION: u32 = 64 * (WORDS as u32 / 3);
    const NUMBERS: FixedPoint = FixedPoint { places: Self::PRECISION as u64 };
    const COST_OF_AN_ENTRY: usize = WORDS * WORDS / 2;

    pub fn check_size([rows, columns]: [usize; 2], meter: &Meter) -> Result<()> {
        meter.check_size("the tableau", (rows * columns) as u64 * items_in::<Wide<WORDS>>())
    }

    /// `entry` gives a value and its shift.
    pub fn new<'a>(
        [rows, columns]: [usize; 2],
        entry: impl Fn(usize, usize) -> (&'a Rational, i64),
        meter: &Meter,
    ) -> Result<Self> {
        Self::check_size([rows, columns], meter)?;
        let rounded = |row, column| {
            let (value, shift) = entry(row, column);
            meter.tick(Self::COST_OF_AN_ENTRY * value.items() as usize)?;
            Ok(Wide::from_big(&Self::NUMBERS.round(value, shift + i64::from(Self::PRECISION))))
        };
        let row = |row| (0..columns).map(|column| rounded(row, column)).collect();
        Ok(Self { rows: (0..rows).map(row).collect::<Result<_>>()? })
    }
}

impl<const WORDS: usize> Tableau for FixedTableau<WORDS> {
    type Number = BigInt;

    fn precision(&self) -> u32 {
        Self::PRECISION
    }

    fn round(&self, value: &Rational, shift: i64) -> BigInt {
        Self::NUMBERS.round(value, shift)
    }

    fn float(&self, number: &BigInt) -> f64 {
        Self::NUMBERS.to_f64(number)
    }

    fn raised(&self, number: &BigInt, amount: f64) -> BigInt {
        number.abs()
            + BigInt::from_f64(amount * 2f64.powi(Self::PRECISION as i32)).unwrap_or_default()
    }

    /// A row and a column round their shared entry alike, so a chosen pivot is never zero.
    fn vector(&self, axis: Axis, index: usize) -> Vec<BigInt> {
        let number = |entry: &Wide<WORDS>| entry.to_big() >> Self::PRECISION;
        match axis {
            Axis::Rows => self.rows[index].iter().map(number).collect(),
            Axis::Columns => self.rows.iter().map(|row| number(&row[index])).collect(),
        }
    }

    fn squared_lengths(&mut self, axis: Axis) -> Vec<f64> {
        let (count, _) = axis.cell(self.rows.len(), self.rows[0].len());
        let mut lengths = vec![0.0; count];
        for (row, entries) in self.rows.iter().enumerate() {
            for (column, entry) in entries.iter().enumerate() {
                let (index, _) = axis.cell(row, column);
                let entry = entry.approximate_from_word(WORDS / 3 * 2 - 1) / u64::MAX as f64;
                lengths[index] += entry * entry;
            }
        }
        lengths
    }

    fn exchange(
        &mut self,
        (row, column): (usize, usize),
        row_entries: &[BigInt],
        column_entries: &[BigInt],
        meter: &Meter,
    ) -> Result<()> {
        let one = Self::NUMBERS.one();
        let mut new_row = row_entries.to_vec();
        let pivot = std::mem::replace(&mut new_row[column], one.clone());
        let divided = |entry| Wide::from_big(&Self::NUMBERS.quotient(entry, &pivot));
        let nonzero = new_row.iter().enumerate().filter(|(_, entry)| !entry.is_zero());
        let new_row: Vec<_> = nonzero.map(|(place, entry)| (place, divided(entry))).collect();
        self.rows[row].fill(Wide::default());
        for (index, (entries, factor)) in self.rows.iter_mut().zip(column_entries).enumerate() {
            meter.tick(entries.len() * Self::COST_OF_AN_ENTRY)?;
            let factor =
                if index == row { Wide::from_big(&one) } else { Wide::from_big(factor).negated() };
            entries[column] = Wide::default();
            if !factor.is_zero() {
                for (place, other) in &new_row {
                    entries[*place] = entries[*place].plus_product(&factor, other);
                }
            }
        }
        Ok(())
    }

    fn advance(&self, axis: Axis, values: &mut [BigInt], entries: &[BigInt], index: usize) {
        let step = Self::NUMBERS.quotient(&values[index], &entries[index]);
        for (value, entry) in values.iter_mut().zip(entries) {
            *value -= Self::NUMBERS.product(&step, entry);
        }
        values[index] = if axis == Axis::Rows { step } else { -step };
    }
}

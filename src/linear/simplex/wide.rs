//! A tableau in fixed-point numbers of some hundred bits.
//!
//! It is hundreds of times slower than floats, and still far quicker than exact pivots, whose
//! numbers grow with the size of the basis.

use num_bigint::BigInt;
use num_traits::{FromPrimitive, Signed, Zero};

use super::table::Table;
use crate::limits::Meter;
use crate::linear::Side;
use crate::number::approximate_integer;
use crate::{Rational, Result};

/// Each entry is its integer divided by 2 to the power `precision`.
pub struct WideTableau {
    precision: u32,
    rows: Vec<Vec<BigInt>>,
}

impl WideTableau {
    /// `entry` gives a value and its shift.
    pub fn new<'a>(
        [rows, columns]: [usize; 2],
        precision: u32,
        entry: impl Fn(usize, usize) -> (&'a Rational, i64),
        meter: &Meter,
    ) -> Result<Self> {
        meter.check_size("the tableau", (rows * columns) as u64 * u64::from(4 + precision / 64))?;
        let mut table = Self { precision, rows: Vec::new() };
        for row in 0..rows {
            meter.tick(columns * table.cost_of_an_entry())?;
            let entries = (0..columns)
                .map(|column| entry(row, column))
                .map(|(value, shift)| table.round(value, shift));
            table.rows.push(entries.collect());
        }
        Ok(table)
    }

    fn cost_of_an_entry(&self) -> usize {
        self.precision as usize / 16
    }

    fn quotient(&self, number: &BigInt, divisor: &BigInt) -> BigInt {
        (number << self.precision) / divisor
    }
}

fn subtract_multiple(vector: &mut [BigInt], factor: &BigInt, other: &[BigInt], precision: u32) {
    if !factor.is_zero() {
        vector
            .iter_mut()
            .zip(other)
            .for_each(|(entry, other)| *entry -= (factor * other) >> precision);
    }
}

impl Table for WideTableau {
    type Number = BigInt;

    fn precision(&self) -> u32 {
        self.precision
    }

    fn round(&self, value: &Rational, shift: i64) -> BigInt {
        let ((numer, denom), shift) = (value.parts(), shift + i64::from(self.precision));
        (&*numer << shift.max(0)) / (&*denom << (-shift).max(0))
    }

    fn float(&self, number: &BigInt) -> f64 {
        approximate_integer(number, -i64::from(self.precision))
    }

    fn raised(&self, number: &BigInt, amount: f64) -> BigInt {
        number.abs()
            + BigInt::from_f64(amount * 2f64.powi(self.precision as i32)).unwrap_or_default()
    }

    fn line(&self, side: Side, index: usize) -> Vec<BigInt> {
        match side {
            Side::Rows => self.rows[index].clone(),
            Side::Columns => self.rows.iter().map(|row| row[index].clone()).collect(),
        }
    }

    fn squared_lengths(&mut self, side: Side) -> Vec<f64> {
        let (count, _) = side.cell(self.rows.len(), self.rows[0].len());
        let mut lengths = vec![0.0; count];
        for (row, entries) in self.rows.iter().enumerate() {
            for (column, entry) in entries.iter().enumerate() {
                let (line, _) = side.cell(row, column);
                let entry = self.float(entry);
                lengths[line] += entry * entry;
            }
        }
        lengths
    }

    fn exchange(
        &mut self,
        (row, column): (usize, usize),
        row_entries: &[BigInt],
        _: &[BigInt],
        meter: &Meter,
    ) -> Result<()> {
        let mut new_row = row_entries.to_vec();
        let pivot = std::mem::replace(&mut new_row[column], BigInt::ONE << self.precision);
        let new_row: Vec<_> = new_row.iter().map(|entry| self.quotient(entry, &pivot)).collect();
        let cost = new_row.len() * self.cost_of_an_entry();
        for entries in &mut self.rows {
            meter.tick(cost)?;
            let factor = std::mem::take(&mut entries[column]);
            subtract_multiple(entries, &factor, &new_row, self.precision);
        }
        self.rows[row] = new_row;
        Ok(())
    }

    fn advance(&self, side: Side, margins: &mut [BigInt], entries: &[BigInt], index: usize) {
        let step = self.quotient(&margins[index], &entries[index]);
        subtract_multiple(margins, &step, entries, self.precision);
        margins[index] = if side == Side::Rows { step } else { -step };
    }
}

//! What the simplex method needs of an approximate tableau.

use crate::limits::Meter;
use crate::linear::Axis;
use crate::{Rational, Result};

/// A matrix `T` of rounded numbers, read as `basic = values − T × nonbasic`.
///
/// Updates keep the tableau's whole precision. Choices need only floats.
pub trait Tableau {
    type Number: Clone;

    /// The bits that are kept after the binary point of a number near 1.
    fn precision(&self) -> u32;

    /// About `value × 2^shift`.
    fn round(&self, value: &Rational, shift: i64) -> Self::Number;

    fn float(&self, number: &Self::Number) -> f64;

    /// `|number| + amount`.
    fn raised(&self, number: &Self::Number, amount: f64) -> Self::Number;

    /// The present entries of one row or one column.
    fn vector(&self, axis: Axis, index: usize) -> Vec<Self::Number>;

    /// The squared length of each row or column on one axis.
    fn squared_lengths(&mut self, axis: Axis) -> Vec<f64>;

    /// Exchanges the variables of a row and a column, whose present entries the caller has read.
    fn exchange(
        &mut self,
        cell: (usize, usize),
        row: &[Self::Number],
        column: &[Self::Number],
        meter: &Meter,
    ) -> Result<()>;

    /// Carries `values`, one for each row or column on `axis`, through a pivot at `index`. The `entries`
    /// are those of the pivot's vector on the other axis.
    fn advance(
        &self,
        axis: Axis,
        values: &mut [Self::Number],
        entries: &[Self::Number],
        index: usize,
    );
}

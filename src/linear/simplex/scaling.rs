//! From exact numbers of any size to floats near 1, by powers of two.

use std::collections::HashMap;

use super::guide::Guide;
use super::table::Table;
use super::tableau::Tableau;
use super::vertex::Margins;
use super::wide::WideTableau;
use super::{Problem, Variable};
use crate::limits::Meter;
use crate::linear::{Axis, Submatrix};
use crate::{Rational, Result};

/// Magnified margins stop here. One that is this far from zero plays no part.
const FAR: f64 = 1e6;

/// A power of two for each row and each column, which brings its largest entry near 1.
pub struct Scaling<'a> {
    problem: &'a Problem,
    rows: Vec<i64>,
    columns: Vec<i64>,
}

impl<'a> Scaling<'a> {
    pub fn new(problem: &'a Problem, meter: &Meter) -> Result<Self> {
        let (mut rows, mut column_exponents) = (Vec::new(), vec![None; problem.matrix.columns()]);
        for entries in problem.matrix.iter_rows() {
            meter.tick(entries.len())?;
            let shift = -entries.iter().filter_map(Rational::exponent).max().unwrap_or(0);
            for (largest, entry) in column_exponents.iter_mut().zip(entries) {
                *largest = entry.exponent().map(|exponent| exponent + shift).max(*largest);
            }
            rows.push(shift);
        }
        let columns = column_exponents.iter().map(|exponent| -exponent.unwrap_or(0)).collect();
        Ok(Self { problem, rows, columns })
    }

    /// The dictionary of `basis` in floats.
    pub fn float_guide(&self, basis: &Submatrix, meter: &Meter) -> Result<Guide<Tableau>> {
        let entry = |row, column| {
            let (value, shift) = self.entry(row, column);
            value.approximate(shift)
        };
        self.guide(Tableau::new(self.sizes(), entry), basis, meter)
    }

    /// The dictionary of `basis` in longer numbers.
    pub fn wide_guide<const WORDS: usize>(
        &self,
        basis: &Submatrix,
        meter: &Meter,
    ) -> Result<Guide<WideTableau<WORDS>>> {
        let table = WideTableau::new(self.sizes(), |row, column| self.entry(row, column), meter)?;
        self.guide(table, basis, meter)
    }

    fn guide<T: Table>(&self, table: T, basis: &Submatrix, meter: &Meter) -> Result<Guide<T>> {
        let margins = |exact: &[Rational], shifts: &[i64]| {
            let shifted = exact.iter().zip(shifts);
            let largest =
                shifted.clone().filter_map(|(value, shift)| Some(value.exponent()? + shift)).max();
            shifted.map(|(value, shift)| table.round(value, shift - largest.unwrap_or(0))).collect()
        };
        let prices: Vec<_> = self.problem.objective.iter().map(|gain| -gain).collect();
        let margins = [margins(&self.problem.bounds, &self.rows), margins(&prices, &self.columns)];
        let mut guide = Guide::new(self.problem, table, margins);
        guide.move_to(basis, meter)?;
        Ok(guide)
    }

    fn sizes(&self) -> [usize; 2] {
        [self.rows.len(), self.columns.len()]
    }

    #[inline]
    fn entry(&self, row: usize, column: usize) -> (&'a Rational, i64) {
        (&self.problem.matrix[(row, column)], self.rows[row] + self.columns[column])
    }

    /// Gives the guide a vertex's exact values and prices, magnified until the worst shortfall
    /// is near 1. Floats can then see a difference that lay beyond their last digit.
    pub fn magnify(&self, guide: &mut Guide<Tableau>, exact: &[Margins; 2], both_sides: bool) {
        let worst = [Axis::Rows, Axis::Columns].map(|side| {
            let Margins { scaled, denom } = &exact[side as usize];
            let shortfalls = scaled.iter().filter(|(variable, margin)| {
                margin.is_negative() && self.problem.is_plain(*variable)
            });
            shortfalls
                .filter_map(|(variable, margin)| {
                    Some(margin.exponent()? - denom.exponent()? + self.shift(side, *variable))
                })
                .max()
        });
        for side in [Axis::Rows, Axis::Columns] {
            let borrowed = worst[side.other() as usize].filter(|_| both_sides);
            let zoom = -worst[side as usize].or(borrowed).unwrap_or(0);
            let Margins { scaled, denom } = &exact[side as usize];
            let to_unit = -denom.exponent().unwrap_or(0);
            let magnified = |(variable, margin): &(Variable, Rational)| {
                let margin = margin.approximate(self.shift(side, *variable) + zoom + to_unit)
                    / denom.approximate(to_unit);
                (*variable, margin.clamp(-FAR, FAR))
            };
            let margins: HashMap<_, _> = scaled.iter().map(magnified).collect();
            guide.set_margins(side, |variable| margins.get(&variable).copied().unwrap_or(0.0));
        }
    }

    /// The shift of a variable's value, for the rows, or of its price, for the columns.
    fn shift(&self, side: Axis, variable: Variable) -> i64 {
        let of_value = match variable {
            Variable::Slack(row) => self.rows[row],
            Variable::Unknown(column) => -self.columns[column],
        };
        if side == Axis::Rows { of_value } else { -of_value }
    }
}

//! From exact numbers of any size to floats near 1, by powers of two.

use std::collections::HashMap;

use super::guide::Guide;
use super::vertex::Margins;
use super::{Problem, Tableau, Variable};
use crate::limits::Meter;
use crate::linear::Side;
use crate::{Rational, Result};

/// Magnified margins stop here. One that is this far from zero plays no part.
const FAR: f64 = 1e6;

/// Which entry of each row and column is brought to 1.
#[derive(Clone, Copy)]
pub enum Anchor {
    /// Suits data with tiny entries that hardly matter.
    Largest,
    /// Suits data with a few huge entries, such as penalties for forbidden moves.
    Median,
}

impl Anchor {
    /// The shift that brings the anchor of these exponents to zero.
    fn shift(self, exponents: impl Iterator<Item = i64>) -> i64 {
        let anchor = match self {
            Self::Largest => exponents.max(),
            Self::Median => {
                let mut exponents: Vec<_> = exponents.collect();
                let middle = exponents.len().checked_sub(1).map(|last| last / 2);
                middle.map(|middle| *exponents.select_nth_unstable(middle).1)
            }
        };
        -anchor.unwrap_or(0)
    }
}

/// A power of two for each row and each column.
pub struct Scaling<'a> {
    problem: &'a Problem,
    anchor: Anchor,
    rows: Vec<i64>,
    columns: Vec<i64>,
}

impl<'a> Scaling<'a> {
    pub fn new(problem: &'a Problem, anchor: Anchor, meter: &Meter) -> Result<Self> {
        let matrix = &problem.matrix;
        let row_shift = |row: &[Rational]| {
            meter.tick(row.len()).map(|()| anchor.shift(row.iter().filter_map(Rational::exponent)))
        };
        let rows: Vec<_> = matrix.iter_rows().map(row_shift).collect::<Result<_>>()?;
        let column_shift = |column: usize| {
            meter.tick(rows.len())?;
            Ok(anchor.shift(
                matrix
                    .iter_rows()
                    .zip(&rows)
                    .filter_map(|(row, shift)| Some(row[column].exponent()? + shift)),
            ))
        };
        let columns = (0..matrix.columns()).map(column_shift).collect::<Result<_>>()?;
        Ok(Self { problem, anchor, rows, columns })
    }

    /// The first dictionary, in floats.
    pub fn guide(&self) -> Guide {
        let Problem { matrix, bounds, objective, .. } = self.problem;
        let entry =
            |row, column| matrix[(row, column)].approximate(self.rows[row] + self.columns[column]);
        let margins = |exact: &[Rational], shifts: &[i64], sign: f64| {
            let shifted = exact.iter().zip(shifts);
            let common = self.anchor.shift(
                shifted.clone().filter_map(|(value, shift)| Some(value.exponent()? + shift)),
            );
            shifted.map(|(value, shift)| sign * value.approximate(shift + common)).collect()
        };
        let margins = [margins(bounds, &self.rows, 1.0), margins(objective, &self.columns, -1.0)];
        Guide::new(
            self.problem,
            Tableau::new([self.rows.len(), self.columns.len()], entry),
            margins,
        )
    }

    /// Gives the guide a vertex's exact values and prices, magnified until the worst shortfall
    /// is near 1. Floats can then see a difference that lay beyond their last digit.
    pub fn magnify(&self, guide: &mut Guide, exact: &[Margins; 2]) {
        let worst = [Side::Rows, Side::Columns].map(|side| {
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
        for side in [Side::Rows, Side::Columns] {
            // A side with no shortfall is likely to have near-ties of the same size as the other's.
            let zoom = -worst[side as usize].or(worst[side.other() as usize]).unwrap_or(0);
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
    fn shift(&self, side: Side, variable: Variable) -> i64 {
        let of_value = match variable {
            Variable::Slack(row) => self.rows[row],
            Variable::Unknown(column) => -self.columns[column],
        };
        if side == Side::Rows { of_value } else { -of_value }
    }
}

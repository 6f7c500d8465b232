//! A matrix game as a linear program.
//!
//! The column player picks a mix `y` and the largest `w` with `gains × y + unit × w ≤ 0`. The
//! value is then `−unit × w`, and the duals are the row player's mix.

use super::ZeroSumSolution;
use super::regret_matching::likely_supports;
use crate::limits::Meter;
use crate::linear::pivot::scaling::Scale;
use crate::linear::{Matrix, Outcome, Problem};
use crate::normal_form::Mixed;
use crate::{Rational, Result};

impl ZeroSumSolution {
    /// Solves the game in which the row player gains these payoffs.
    pub(crate) fn of_matrix(gains: &Matrix, meter: &Meter) -> Result<Self> {
        let scale = Scale::fitting(gains.entries());
        // The float kernel likes long rows, so in a tall game the players trade places.
        let is_tall = gains.rows() > gains.columns();
        let (rows, columns) =
            (gains.rows().min(gains.columns()), gains.rows().max(gains.columns()));
        let unit = scale.unit();
        let matrix = Matrix::build([rows + 1, columns + 1], meter, |row, column| {
            Ok(match (row == rows, column == columns) {
                (false, false) if is_tall => -scale.moved(&gains[(column, row)]),
                (false, false) => scale.moved(&gains[(row, column)]),
                (false, true) => unit.clone(),
                (true, false) => Rational::ONE,
                (true, true) => Rational::ZERO,
            })
        })?;
        let problem = Problem {
            matrix,
            bounds: last_of(rows, Rational::ZERO, Rational::ONE),
            objective: last_of(columns, Rational::ZERO, unit),
            is_equation: last_of(rows, false, true),
            is_free: last_of(columns, false, true),
        };
        let mut start = likely_supports(&problem.matrix, scale.shift, meter)?;
        start.rows.push(rows);
        start.columns.push(columns);
        let Outcome::Optimal { value, mut point, mut duals } = problem.solve(&start, meter)? else {
            unreachable!("every matrix game has a value");
        };
        point.pop();
        duals.pop();
        let (mixes, value) =
            if is_tall { ([point, duals], value) } else { ([duals, point], -value) };
        let value = value + scale.offset;
        Ok(Self { mixes: mixes.map(Mixed::from_checked), payoffs: [value.clone(), -value] })
    }
}

fn last_of<T: Clone>(count: usize, others: T, last: T) -> Vec<T> {
    std::iter::repeat_n(others, count).chain([last]).collect()
}

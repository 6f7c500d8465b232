//! A matrix game as a linear program.
//!
//! The column player picks a mix `y` and the largest `w` with `gains × y + unit × w ≤ 0`. The
//! value is then `−unit × w`, and the duals are the row player's mix.

use super::ZeroSumSolution;
use super::regret_matching::likely_supports;
use crate::limits::Meter;
use crate::linear::{Matrix, Outcome, Problem};
use crate::normal_form::Mixed;
use crate::{Rational, Result};

impl ZeroSumSolution {
    /// Solves the game in which the row player gains these payoffs.
    pub(crate) fn of_matrix(gains: &Matrix, meter: &Meter) -> Result<Self> {
        if gains.rows() <= gains.columns() {
            return solve_wide(gains, meter);
        }
        // The float kernel likes long rows, so the players trade places.
        let losses = Matrix::build([gains.columns(), gains.rows()], meter, |row, column| {
            Ok(-&gains[(column, row)])
        })?;
        let mut solution = solve_wide(&losses, meter)?;
        solution.mixes.reverse();
        solution.payoffs.reverse();
        Ok(solution)
    }
}

fn solve_wide(gains: &Matrix, meter: &Meter) -> Result<ZeroSumSolution> {
    let (rows, columns) = (gains.rows(), gains.columns());
    let (offset, unit) = offset_and_unit(gains);
    let shares = last_of(columns, Rational::ONE, Rational::ZERO);
    let matrix = if offset.is_zero() {
        gains.bordered(&unit, shares, meter)?
    } else {
        Matrix::build([rows, columns], meter, |row, column| Ok(&gains[(row, column)] - &offset))?
            .bordered(&unit, shares, meter)?
    };
    let problem = Problem {
        matrix,
        bounds: last_of(rows, Rational::ZERO, Rational::ONE),
        objective: last_of(columns, Rational::ZERO, unit.clone()),
        is_equation: last_of(rows, false, true),
        is_free: last_of(columns, false, true),
    };
    let mut start = likely_supports(&problem.matrix, &unit, meter)?;
    start.rows.push(rows);
    start.columns.push(columns);
    let Outcome::Optimal { value, mut point, mut duals } = problem.solve(&start, meter)? else {
        unreachable!("every matrix game has a value");
    };
    point.pop();
    duals.pop();
    let payoffs = [&offset - &value, value - offset];
    Ok(ZeroSumSolution { mixes: [duals, point].map(Mixed::from_checked), payoffs })
}

/// What to subtract from every payoff so that floats see their differences, and how large they
/// are after that.
fn offset_and_unit(gains: &Matrix) -> (Rational, Rational) {
    let first = &gains[(0, 0)];
    let (least, most) = gains
        .entries()
        .iter()
        .fold((first, first), |(least, most), gain| (least.min(gain), most.max(gain)));
    let (range, magnitude) = (most - least, least.abs().max(most.abs()));
    match range {
        _ if range.is_zero() => (least.clone(), Rational::ONE),
        _ if &range * 2 < magnitude => (least.clone(), range),
        _ => (Rational::ZERO, magnitude),
    }
}

fn last_of<T: Clone>(count: usize, others: T, last: T) -> Vec<T> {
    std::iter::repeat_n(others, count).chain([last]).collect()
}

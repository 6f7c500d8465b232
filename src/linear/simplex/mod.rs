//! Linear programs: floats suggest a basis, and exact arithmetic judges it.
//!
//! A basis is a [`Submatrix`] of as many rows as columns: the rows that are tight, and the
//! unknowns that may be non-zero. Where the exact check fails, the floats try again on a magnified
//! view of the error, then longer numbers do, and at last exact pivots take over.

mod guide;
mod pivots;
mod remedies;
mod scaling;
mod table;
mod tableau;
#[cfg(test)]
mod tests;
mod vertex;
mod wide;

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use self::pivots::{Pivots, Step};
use self::remedies::{REMEDIES, Remedy};
use self::scaling::Scaling;
use self::vertex::Vertex;
use super::{Axis, Matrix, Submatrix};
use crate::limits::Meter;
use crate::{Rational, Result};

/// Up to this size, a few exact pivots cost less than any other remedy.
const LARGEST_FOR_EXACT_PIVOTS: usize = 6;

/// Maximise `objective · x`, where `matrix × x + slacks = bounds`, and nothing is negative.
#[derive(Debug)]
pub(crate) struct Problem {
    pub matrix: Matrix,
    pub bounds: Vec<Rational>,
    pub objective: Vec<Rational>,
    /// The rows whose slack must be zero.
    pub is_equation: Vec<bool>,
    /// The unknowns that may be negative after all.
    pub is_free: Vec<bool>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Optimal { value: Rational, point: Vec<Rational>, duals: Vec<Rational> },
    Infeasible,
    Unbounded,
}

impl Problem {
    /// Any `start` will do. One near the optimum saves time.
    pub fn solve(&self, start: &Submatrix, meter: &Meter) -> Result<Outcome> {
        let is_small = self.matrix.rows().min(self.matrix.columns()) <= LARGEST_FOR_EXACT_PIVOTS;
        match self.follow_guides(start, if is_small { &[] } else { &REMEDIES }, meter)? {
            Break(outcome) => Ok(outcome),
            Continue(vertex) => Pivots::default().finish(vertex, meter),
        }
    }

    /// The outcome, if floats or one of the `remedies` prove it, and otherwise the last vertex.
    fn follow_guides(
        &self,
        start: &Submatrix,
        remedies: &[Remedy],
        meter: &Meter,
    ) -> Result<ControlFlow<Outcome, Vertex<'_>>> {
        let scaling = Scaling::new(self, meter)?;
        let mut suggestion = scaling.float_guide(start, meter)?.suggest(meter)?;
        let mut remedies = remedies.iter();
        loop {
            let mut vertex = Vertex::near(self, &suggestion.basis, meter)?;
            if vertex.is_optimal(meter)? {
                return Ok(Break(vertex.optimum(meter)?));
            }
            if let Some(witness) = suggestion.witness
                && let Step::Done(outcome) = Pivots::suspecting(witness).step(&mut vertex, meter)?
            {
                return Ok(Break(outcome));
            }
            match remedies.next() {
                Some(remedy) => suggestion = remedy(&scaling, &vertex, meter)?,
                None => return Ok(Continue(vertex)),
            }
        }
    }

    /// The right-hand side of the primal equations, for the rows, or of the dual ones.
    fn rhs(&self, side: Axis) -> &[Rational] {
        match side {
            Axis::Rows => &self.bounds,
            Axis::Columns => &self.objective,
        }
    }

    /// Whether the variable may be any number from zero up, and no other.
    fn is_plain(&self, variable: Variable) -> bool {
        match variable {
            Variable::Unknown(column) => !self.is_free[column],
            Variable::Slack(row) => !self.is_equation[row],
        }
    }

    /// Whether an optimum may give `variable` a value (for the rows) or a price of this sign.
    fn allows(&self, side: Axis, variable: Variable, sign: Ordering) -> bool {
        match (side, variable) {
            _ if self.is_plain(variable) => sign.is_ge(),
            (Axis::Rows, Variable::Unknown(_)) | (Axis::Columns, Variable::Slack(_)) => true,
            (Axis::Rows, Variable::Slack(_)) | (Axis::Columns, Variable::Unknown(_)) => {
                sign.is_eq()
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Variable {
    Unknown(usize),
    Slack(usize),
}

impl Variable {
    fn of_line(side: Axis, line: usize) -> Self {
        match side {
            Axis::Rows => Self::Slack(line),
            Axis::Columns => Self::Unknown(line),
        }
    }

    fn line_on(self, side: Axis) -> Option<usize> {
        let (Self::Unknown(line) | Self::Slack(line)) = self;
        (self == Self::of_line(side, line)).then_some(line)
    }

    /// Moves this variable into the basis if it is out, and out if it is in.
    fn toggle_in(self, basis: &mut Submatrix) {
        let (lines, line) = match self {
            Self::Unknown(column) => (&mut basis.columns, column),
            Self::Slack(row) => (&mut basis.rows, row),
        };
        match lines.iter().position(|&other| other == line) {
            Some(place) => drop(lines.remove(place)),
            None => lines.push(line),
        }
    }
}

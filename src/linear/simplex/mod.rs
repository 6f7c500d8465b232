//! Linear programs: floats suggest a basis, and exact arithmetic judges it.
//!
//! A basis is a [`Selection`] of as many rows as columns: the rows that are tight, and the
//! unknowns that may be non-zero. Where the exact check fails, the floats try again on a magnified
//! view of the error, then under another scaling, and at last exact pivots take over.

mod guide;
mod pivots;
mod scaling;
mod tableau;
mod vertex;

use std::cmp::Ordering;

use self::pivots::{Pivots, Step};
use self::scaling::{Anchor, Scaling};
pub(crate) use self::tableau::Tableau;
use self::vertex::Vertex;
use super::{Matrix, Selection, Side};
use crate::limits::Meter;
use crate::{Rational, Result};

/// Each round resolves one more scale of near-ties. Real data has one or two.
const MAGNIFICATIONS: usize = 5;

/// Maximise `objective · x`, where `matrix × x + slacks = bounds`, and nothing is negative.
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

/// The outcome, or the vertex at which the floats ran out of ideas.
type Attempt<'a> = std::ops::ControlFlow<Outcome, Vertex<'a>>;

impl Problem {
    /// Any `start` will do. One near the optimum saves time.
    pub fn solve(&self, start: &Selection, meter: &Meter) -> Result<Outcome> {
        let vertex = match self.follow_floats(Anchor::Largest, start, meter)? {
            Attempt::Break(outcome) => return Ok(outcome),
            Attempt::Continue(vertex) => vertex,
        };
        match self.follow_floats(Anchor::Median, vertex.basis(), meter)? {
            Attempt::Break(outcome) => Ok(outcome),
            Attempt::Continue(_) => Pivots::default().finish(vertex, meter),
        }
    }

    fn follow_floats(
        &self,
        anchor: Anchor,
        start: &Selection,
        meter: &Meter,
    ) -> Result<Attempt<'_>> {
        let scaling = Scaling::new(self, anchor, meter)?;
        let mut guide = scaling.guide();
        guide.move_to(start, meter)?;
        let mut tried = Vec::new();
        loop {
            let witness = guide.optimize(meter)?;
            let basis = guide.basis();
            let mut vertex = Vertex::near(self, &basis, meter)?;
            if vertex.is_optimal(meter)? {
                return Ok(Attempt::Break(vertex.optimum(meter)?));
            }
            if let Some(witness) = witness
                && let Step::Done(outcome) = Pivots::suspecting(witness).step(&mut vertex, meter)?
            {
                return Ok(Attempt::Break(outcome));
            }
            if tried.len() == MAGNIFICATIONS || tried.contains(&basis) {
                return Ok(Attempt::Continue(vertex));
            }
            tried.push(basis);
            // A fresh tableau also sheds the rounding errors of all the pivots so far.
            guide = scaling.guide();
            guide.move_to(vertex.basis(), meter)?;
            scaling.magnify(
                &mut guide,
                &[vertex.margins(Side::Rows, meter)?, vertex.margins(Side::Columns, meter)?],
            );
        }
    }

    /// The right-hand side of the primal equations, for the rows, or of the dual ones.
    fn rhs(&self, side: Side) -> &[Rational] {
        match side {
            Side::Rows => &self.bounds,
            Side::Columns => &self.objective,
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
    fn allows(&self, side: Side, variable: Variable, sign: Ordering) -> bool {
        match (side, variable) {
            _ if self.is_plain(variable) => sign.is_ge(),
            (Side::Rows, Variable::Unknown(_)) | (Side::Columns, Variable::Slack(_)) => true,
            (Side::Rows, Variable::Slack(_)) | (Side::Columns, Variable::Unknown(_)) => {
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
    fn of_line(side: Side, line: usize) -> Self {
        match side {
            Side::Rows => Self::Slack(line),
            Side::Columns => Self::Unknown(line),
        }
    }

    fn line_on(self, side: Side) -> Option<usize> {
        let (Self::Unknown(line) | Self::Slack(line)) = self;
        (self == Self::of_line(side, line)).then_some(line)
    }

    /// Moves this variable into the basis if it is out, and out if it is in.
    fn toggle_in(self, basis: &mut Selection) {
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

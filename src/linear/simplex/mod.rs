//! Linear programs: floats suggest a basis, and exact arithmetic judges it.
//!
//! A basis is a [`Selection`] of as many rows as columns: the rows that are tight, and the
//! unknowns that may be non-zero. Where the exact check fails, the floats try again on a magnified
//! view of the error, then longer numbers do, and at last exact pivots take over.

mod guide;
mod pivots;
mod scaling;
mod table;
mod tableau;
#[cfg(test)]
mod tests;
mod vertex;
mod wide;

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use self::guide::Guide;
use self::pivots::{Pivots, Step};
use self::scaling::Scaling;
use self::table::Table;
use self::vertex::Vertex;
use super::{Matrix, Selection, Side};
use crate::limits::Meter;
use crate::{Rational, Result};

/// Up to this size, a few exact pivots cost less than any other remedy.
const LARGEST_FOR_EXACT_PIVOTS: usize = 6;

#[derive(Clone, Copy, Debug)]
enum Remedy {
    /// Floats again, on the exact errors scaled up. This settles margins too small to see.
    ///
    /// Near-ties in the matrix blur values and prices alike, so `both_sides` magnifies even a side
    /// that has no error. Elsewhere that would only blot it out.
    Magnify { both_sides: bool },
    /// Longer numbers. This settles bases that floats take for singular.
    Widen { bits: u32 },
}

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

/// The outcome, if a guide's suggestion proves it, and otherwise the vertex that it suggested.
type Verdict<'a> = ControlFlow<Outcome, Vertex<'a>>;

impl Problem {
    /// Any `start` will do. One near the optimum saves time.
    pub fn solve(&self, start: &Selection, meter: &Meter) -> Result<Outcome> {
        let scaling = Scaling::new(self, meter)?;
        let mut verdict = self.follow(scaling.float_guide(start, meter)?, meter)?;
        for remedy in self.remedies() {
            let Continue(vertex) = &verdict else { break };
            verdict = self.apply(remedy, &scaling, vertex, meter)?;
        }
        match verdict {
            Break(outcome) => Ok(outcome),
            Continue(vertex) => Pivots::default().finish(vertex, meter),
        }
    }

    fn apply(
        &self,
        remedy: Remedy,
        scaling: &Scaling,
        vertex: &Vertex,
        meter: &Meter,
    ) -> Result<Verdict<'_>> {
        match remedy {
            Remedy::Magnify { both_sides } => {
                let mut guide = scaling.float_guide(vertex.basis(), meter)?;
                let exact =
                    [vertex.margins(Side::Rows, meter)?, vertex.margins(Side::Columns, meter)?];
                scaling.magnify(&mut guide, &exact, both_sides);
                self.follow(guide, meter)
            }
            Remedy::Widen { bits } => {
                self.follow(scaling.wide_guide(bits, vertex.basis(), meter)?, meter)
            }
        }
    }

    fn follow(&self, mut guide: Guide<impl Table>, meter: &Meter) -> Result<Verdict<'_>> {
        let witness = guide.optimize(meter)?;
        let basis = guide.basis();
        drop(guide);
        let mut vertex = Vertex::near(self, &basis, meter)?;
        if vertex.is_optimal(meter)? {
            return Ok(Break(vertex.optimum(meter)?));
        }
        if let Some(witness) = witness
            && let Step::Done(outcome) = Pivots::suspecting(witness).step(&mut vertex, meter)?
        {
            return Ok(Break(outcome));
        }
        Ok(Continue(vertex))
    }

    /// What to try before exact pivots, the cheapest first.
    fn remedies(&self) -> impl Iterator<Item = Remedy> {
        let magnifications =
            [false, true, false, true].map(|both_sides| Remedy::Magnify { both_sides });
        // The guide chooses by floats, whose range ends soon after the last of these.
        let widenings = [192, 384, 896].map(|bits| Remedy::Widen { bits });
        let is_large = self.matrix.rows().min(self.matrix.columns()) > LARGEST_FOR_EXACT_PIVOTS;
        magnifications.into_iter().chain(widenings).filter(move |_| is_large)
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

//! The answer to a linear program.

use std::fmt;

use crate::{Rational, text};

/// What [`optimize`](super::optimize) found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Optimum {
    /// There is a best point.
    Optimal(Optimal),
    /// No point meets all the constraints.
    Infeasible,
    /// Some points meet them, and the objective improves among those without end.
    Unbounded,
}

impl Optimum {
    /// The best point, if there is one.
    pub fn optimal(self) -> Option<Optimal> {
        match self {
            Self::Optimal(optimal) => Some(optimal),
            Self::Infeasible | Self::Unbounded => None,
        }
    }
}

impl fmt::Display for Optimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal(optimal) => optimal.fmt(f),
            Self::Infeasible => f.write_str("infeasible"),
            Self::Unbounded => f.write_str("unbounded"),
        }
    }
}

/// A best point of a linear program, with the dual values that prove it best.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Optimal {
    value: Rational,
    point: Vec<Rational>,
    duals: Vec<Rational>,
}

impl Optimal {
    pub(super) fn new(value: Rational, point: Vec<Rational>, duals: Vec<Rational>) -> Self {
        Self { value, point, duals }
    }

    /// The objective at the point.
    pub fn value(&self) -> &Rational {
        &self.value
    }

    /// The value of each variable.
    pub fn point(&self) -> &[Rational] {
        &self.point
    }

    /// The shadow price of each constraint, in the order in which they were added.
    ///
    /// It is the rate at which the value rises with the constraint's bound, so the value is the
    /// sum of dual × bound. When maximising, it is at least 0 for `≤` and at most 0 for `≥`; when
    /// minimising, the reverse.
    pub fn duals(&self) -> &[Rational] {
        &self.duals
    }
}

impl fmt::Display for Optimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", text::shown(&self.value, f), text::tuple(&self.point, f))
    }
}

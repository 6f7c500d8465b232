//! Linear programs as users state them.

use std::collections::BTreeSet;
use std::fmt;

use super::simplex::{Outcome, Problem};
use super::{Matrix, Optimal, Optimum, Submatrix};
use crate::limits::Meter;
use crate::{Invalid, Limits, Rational, Result, text};

/// The best point of a linear program, or the reason why it has none.
///
/// Where several points are best it returns one vertex, the same on every run.
///
/// ```
/// use game_theory::Limits;
/// use game_theory::linear::{LinearProgram, Optimum, optimize};
///
/// let program = LinearProgram::maximize([3, 2])
///     .at_most([2, 1], 4)
///     .at_most([1, 3], 6);
///
/// let Optimum::Optimal(best) = optimize(&program, &Limits::default())? else { unreachable!() };
/// assert_eq!(best.to_string(), "34/5 at (6/5, 8/5)");
/// assert_eq!(best.duals(), ["7/5".parse()?, "1/5".parse()?]);
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Invalid::Empty`] for no variables, [`Invalid::RaggedConstraint`] for a constraint of the wrong
/// length, [`Invalid::OutOfRange`] for a free variable that does not exist, and
/// [`Error::Stopped`](crate::Error::Stopped) at a limit.
///
/// # Cost
///
/// A dense simplex in floats, and then two exact linear systems. It suits up to a few million
/// coefficients, zeros included. Where floats cannot tell the answer, exact pivots take over,
/// and each costs a few linear systems.
#[doc(alias("simplex", "LP"))]
pub fn optimize(program: &LinearProgram, limits: &Limits) -> Result<Optimum> {
    program.optimize(&Meter::start(limits)?)
}

/// A linear objective under linear constraints, for [`optimize`].
///
/// There is one variable for each coefficient of the objective. Each is at least zero, unless
/// it is made [`free`](Self::free).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[must_use]
pub struct LinearProgram {
    goal: Goal,
    objective: Vec<Rational>,
    constraints: Vec<Constraint>,
    free: BTreeSet<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
enum Goal {
    Maximize,
    Minimize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
struct Constraint {
    coefficients: Vec<Rational>,
    relation: Relation,
    bound: Rational,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
enum Relation {
    AtMost,
    AtLeast,
    EqualTo,
}

impl LinearProgram {
    /// Seeks the largest `objective · x`.
    pub fn maximize(objective: impl IntoIterator<Item: Into<Rational>>) -> Self {
        let objective = objective.into_iter().map(Into::into).collect();
        Self { goal: Goal::Maximize, objective, constraints: Vec::new(), free: BTreeSet::new() }
    }

    /// Seeks the smallest `objective · x`.
    pub fn minimize(objective: impl IntoIterator<Item: Into<Rational>>) -> Self {
        Self { goal: Goal::Minimize, ..Self::maximize(objective) }
    }

    /// Adds the constraint `coefficients · x ≤ bound`.
    pub fn at_most(
        self,
        coefficients: impl IntoIterator<Item: Into<Rational>>,
        bound: impl Into<Rational>,
    ) -> Self {
        self.constrain(coefficients, Relation::AtMost, bound.into())
    }

    /// Adds the constraint `coefficients · x ≥ bound`.
    pub fn at_least(
        self,
        coefficients: impl IntoIterator<Item: Into<Rational>>,
        bound: impl Into<Rational>,
    ) -> Self {
        self.constrain(coefficients, Relation::AtLeast, bound.into())
    }

    /// Adds the constraint `coefficients · x = bound`.
    pub fn equal_to(
        self,
        coefficients: impl IntoIterator<Item: Into<Rational>>,
        bound: impl Into<Rational>,
    ) -> Self {
        self.constrain(coefficients, Relation::EqualTo, bound.into())
    }

    /// Lets `variable` be negative too.
    pub fn free(mut self, variable: usize) -> Self {
        self.free.insert(variable);
        self
    }

    fn constrain(
        mut self,
        coefficients: impl IntoIterator<Item: Into<Rational>>,
        relation: Relation,
        bound: Rational,
    ) -> Self {
        let coefficients = coefficients.into_iter().map(Into::into).collect();
        self.constraints.push(Constraint { coefficients, relation, bound });
        self
    }

    pub(crate) fn optimize(&self, meter: &Meter) -> Result<Optimum> {
        self.check()?;
        let (point, duals, value) =
            match self.standard_form(meter)?.solve(&Submatrix::default(), meter)? {
                Outcome::Optimal { point, duals, value } => (point, duals, value),
                Outcome::Infeasible => return Ok(Optimum::Infeasible),
                Outcome::Unbounded => return Ok(Optimum::Unbounded),
            };
        let duals = self
            .constraints
            .iter()
            .zip(&duals)
            .map(|(constraint, dual)| self.oriented(&constraint.oriented(dual)));
        Ok(Optimum::Optimal(Optimal::new(self.oriented(&value), point, duals.collect())))
    }

    fn check(&self) -> Result<(), Invalid> {
        let expected = self.objective.len();
        if expected == 0 {
            return Err(Invalid::Empty { what: "the objective" });
        }
        let mut lengths =
            self.constraints.iter().map(|constraint| constraint.coefficients.len()).enumerate();
        if let Some((constraint, found)) = lengths.find(|&(_, found)| found != expected) {
            return Err(Invalid::RaggedConstraint { constraint, expected, found });
        }
        match self.free.range(expected..).next() {
            Some(variable) => Err(Invalid::out_of_range(
                "the index of a free variable",
                variable,
                format!("below {expected}"),
            )),
            None => Ok(()),
        }
    }

    fn standard_form(&self, meter: &Meter) -> Result<Problem> {
        let variables = self.objective.len();
        // A matrix needs a row, so a program with none gets `0 ≤ 0`.
        let always = [Constraint {
            coefficients: vec![Rational::ZERO; variables],
            relation: Relation::AtMost,
            bound: Rational::ZERO,
        }];
        let rows = if self.constraints.is_empty() { &always[..] } else { &self.constraints };
        let entry =
            |row: usize, column: usize| Ok(rows[row].oriented(&rows[row].coefficients[column]));
        Ok(Problem {
            matrix: Matrix::build([rows.len(), variables], meter, entry)?,
            bounds: rows.iter().map(|row| row.oriented(&row.bound)).collect(),
            objective: self.objective.iter().map(|gain| self.oriented(gain)).collect(),
            is_equation: rows.iter().map(|row| row.relation == Relation::EqualTo).collect(),
            is_free: (0..variables).map(|variable| self.free.contains(&variable)).collect(),
        })
    }

    /// The standard form maximises.
    fn oriented(&self, value: &Rational) -> Rational {
        if self.goal == Goal::Minimize { -value } else { value.clone() }
    }
}

impl Constraint {
    /// The standard form has no `≥`.
    fn oriented(&self, value: &Rational) -> Rational {
        if self.relation == Relation::AtLeast { -value } else { value.clone() }
    }
}

/// The objective, and then one constraint a line.
impl fmt::Display for LinearProgram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goal = if self.goal == Goal::Maximize { "maximize" } else { "minimize" };
        write!(f, "{goal} {} · x", text::tuple(&self.objective, f))?;
        for Constraint { coefficients, relation, bound } in &self.constraints {
            let relation = match relation {
                Relation::AtMost => '≤',
                Relation::AtLeast => '≥',
                Relation::EqualTo => '=',
            };
            write!(
                f,
                "\n  {} · x {relation} {}",
                text::tuple(coefficients, f),
                text::shown(bound, f)
            )?;
        }
        f.write_str("\n  x ≥ 0")?;
        if !self.free.is_empty() {
            write!(
                f,
                ", except {}",
                text::list(self.free.iter().map(|variable| format!("x[{variable}]")))
            )?;
        }
        Ok(())
    }
}

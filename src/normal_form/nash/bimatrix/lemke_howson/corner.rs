//! One polytope's half of a path: a vertex, and the pivot to the next.

use super::super::polytope::Basis;
use crate::Result;
use crate::limits::Meter;

/// The numbers in which a path is followed. A column holds numerators over a shared denominator.
pub(super) trait Arithmetic: Sized {
    type Number: Clone + Default;

    /// The denominator at the origin.
    fn unit(&self) -> Self::Number;

    /// The denominator after a pivot on this entry.
    fn denominator_after(&self, _pivot: &Self::Number) -> Self::Number {
        self.unit()
    }

    /// The right-hand side of a reply's inequality.
    fn bound(&self, reply: usize) -> Self::Number;

    /// About how many machine words a numerator takes over this denominator.
    fn words(&self, denominator: &Self::Number) -> usize;

    /// A coefficient times a numerator.
    fn product(&self, coefficient: &Self::Number, numerator: &Self::Number) -> Self::Number;

    /// Adds `coefficient × column` to `sum`.
    fn add_multiple(
        &self,
        sum: &mut [Self::Number],
        coefficient: &Self::Number,
        column: &[Self::Number],
    );

    /// The row that reaches zero first as the `entering` column rises.
    fn leaving_row(
        &self,
        corner: &RevisedBasis<'_, Self>,
        entering: &[Self::Number],
    ) -> Option<usize>;

    /// Rewrites `column` for the basis in which `entering` has taken `row`.
    fn eliminate(
        &self,
        column: &mut [Self::Number],
        entering: &[Self::Number],
        row: usize,
        denominator: &Self::Number,
    );
}

/// A label, as one polytope sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Strategy(usize),
    Slack(usize),
}

use Variable::{Slack, Strategy};

impl Variable {
    pub fn in_the_other_polytope(self) -> Self {
        match self {
            Strategy(index) => Slack(index),
            Slack(index) => Strategy(index),
        }
    }
}

/// A vertex, with the inverse of its basis.
///
/// A basic slack's column of the inverse is a unit vector, and is not stored. So a pivot costs the
/// size of the support times the number of replies, and a new start costs next to nothing.
pub(super) struct RevisedBasis<'a, A: Arithmetic> {
    arithmetic: &'a A,
    /// The variable of each row.
    pub basic: Vec<Variable>,
    /// The value of each row.
    pub values: Vec<A::Number>,
    /// For each reply, its column of the inverse if it is tight, else nothing.
    pub inverse: Vec<Vec<A::Number>>,
    tight: Vec<usize>,
    denominator: A::Number,
}

impl<'a, A: Arithmetic> RevisedBasis<'a, A> {
    pub fn origin(arithmetic: &'a A, replies: usize) -> Self {
        Self {
            arithmetic,
            basic: (0..replies).map(Slack).collect(),
            values: (0..replies).map(|reply| arithmetic.bound(reply)).collect(),
            inverse: vec![Vec::new(); replies],
            tight: Vec::new(),
            denominator: arithmetic.unit(),
        }
    }

    /// Brings `variable` into the basis, and returns the one that leaves.
    pub fn enter(
        &mut self,
        variable: Variable,
        coefficients: &[Vec<A::Number>],
        meter: &Meter,
    ) -> Result<Option<Variable>> {
        let (arithmetic, rows) = (self.arithmetic, self.values.len());
        let words = arithmetic.words(&self.denominator);
        let items = (self.tight.len() as u64 + 1) * rows as u64 * words.div_ceil(2) as u64;
        meter.check_size("the inverse of a basis", items)?;
        let work_per_column = rows.saturating_mul(words * words);

        let entering = match variable {
            Strategy(strategy) => self.ftran(&coefficients[strategy], work_per_column, meter)?,
            Slack(reply) => self.inverse[reply].clone(),
        };
        let Some(row) = arithmetic.leaving_row(self, &entering) else { return Ok(None) };
        let leaving = self.exchange(row, variable);
        arithmetic.eliminate(&mut self.values, &entering, row, &self.denominator);
        for &reply in &self.tight {
            meter.tick(work_per_column)?;
            arithmetic.eliminate(&mut self.inverse[reply], &entering, row, &self.denominator);
        }
        self.denominator = arithmetic.denominator_after(&entering[row]);
        Ok(Some(leaving))
    }

    /// Puts `entering` in `row`, and stores the columns of just the slacks that are then tight.
    fn exchange(&mut self, row: usize, entering: Variable) -> Variable {
        if let Slack(reply) = entering {
            self.inverse[reply] = Vec::new();
            self.tight.retain(|&other| other != reply);
        }
        let leaving = std::mem::replace(&mut self.basic[row], entering);
        if let Slack(reply) = leaving {
            self.inverse[reply] = vec![A::Number::default(); self.values.len()];
            self.inverse[reply][row] = self.denominator.clone();
            self.tight.push(reply);
        }
        leaving
    }

    /// The inverse times `column`.
    fn ftran(
        &self,
        column: &[A::Number],
        work_per_column: usize,
        meter: &Meter,
    ) -> Result<Vec<A::Number>> {
        let from_unit_columns = |variable: &Variable| match *variable {
            Slack(reply) => self.arithmetic.product(&column[reply], &self.denominator),
            Strategy(_) => A::Number::default(),
        };
        let mut sum: Vec<_> = self.basic.iter().map(from_unit_columns).collect();
        for &reply in &self.tight {
            meter.tick(work_per_column)?;
            self.arithmetic.add_multiple(&mut sum, &column[reply], &self.inverse[reply]);
        }
        Ok(sum)
    }

    pub fn basis(mut self) -> Basis {
        let strategy = |variable| if let Strategy(index) = variable { Some(index) } else { None };
        let mut strategies: Vec<_> = self.basic.into_iter().filter_map(strategy).collect();
        strategies.sort_unstable();
        self.tight.sort_unstable();
        Basis { strategies, replies: self.tight }
    }
}

//! The revised simplex pivot (Dantzig and Orchard-Hays, 1953), for `slacks + A x = bounds`.
//!
//! It keeps the inverse of the basis and the values of the basic variables, which no pivot turns
//! negative. A column of `A` is read only when it enters.

use crate::Result;
use crate::limits::Meter;

/// The numbers in which a basis is kept. A column holds numerators over a shared denominator.
pub(crate) trait Arithmetic: Sized {
    type Number: Clone + Default;

    /// The denominator at the origin.
    fn unit(&self) -> Self::Number;

    /// The denominator after a pivot on this entry.
    fn denominator_after(&self, _pivot: &Self::Number) -> Self::Number {
        self.unit()
    }

    /// A right-hand side of 1, moved a little if that is how this arithmetic breaks ties.
    fn bound(&self, slack: usize) -> Self::Number;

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
        basis: &RevisedBasis<'_, Self>,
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

/// A column of `A`, or the slack of one inequality.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Variable {
    Column(usize),
    Slack(usize),
}

use Variable::{Column, Slack};

impl Variable {
    /// The slack that has this column's index, or the column that has this slack's.
    pub fn complement(self) -> Self {
        match self {
            Column(index) => Slack(index),
            Slack(index) => Column(index),
        }
    }
}

/// A vertex, with the inverse of its basis.
///
/// A basic slack's column of the inverse is a unit vector, and is not stored. So a pivot costs the
/// number of tight inequalities times the number of rows, and a new start costs next to nothing.
pub(crate) struct RevisedBasis<'a, A: Arithmetic> {
    arithmetic: &'a A,
    /// The variable of each row.
    pub basic: Vec<Variable>,
    /// The value of each row.
    pub values: Vec<A::Number>,
    /// For each inequality, its column of the inverse if it is tight, else nothing.
    pub inverse: Vec<Vec<A::Number>>,
    tight: Vec<usize>,
    denominator: A::Number,
}

impl<'a, A: Arithmetic> RevisedBasis<'a, A> {
    pub fn origin(arithmetic: &'a A, rows: usize) -> Self {
        Self {
            arithmetic,
            basic: (0..rows).map(Slack).collect(),
            values: (0..rows).map(|slack| arithmetic.bound(slack)).collect(),
            inverse: vec![Vec::new(); rows],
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
            Column(column) => self.ftran(&coefficients[column], work_per_column, meter)?,
            Slack(slack) => self.inverse[slack].clone(),
        };
        let Some(row) = arithmetic.leaving_row(self, &entering) else { return Ok(None) };
        let leaving = self.exchange(row, variable);
        arithmetic.eliminate(&mut self.values, &entering, row, &self.denominator);
        for &slack in &self.tight {
            meter.tick(work_per_column)?;
            arithmetic.eliminate(&mut self.inverse[slack], &entering, row, &self.denominator);
        }
        self.denominator = arithmetic.denominator_after(&entering[row]);
        Ok(Some(leaving))
    }

    /// Puts `entering` in `row`, and stores the columns of just the slacks that are then tight.
    fn exchange(&mut self, row: usize, entering: Variable) -> Variable {
        if let Slack(slack) = entering {
            self.inverse[slack] = Vec::new();
            self.tight.retain(|&other| other != slack);
        }
        let leaving = std::mem::replace(&mut self.basic[row], entering);
        if let Slack(slack) = leaving {
            self.inverse[slack] = vec![A::Number::default(); self.values.len()];
            self.inverse[slack][row] = self.denominator.clone();
            self.tight.push(slack);
        }
        leaving
    }

    /// The forward transformation: the inverse times `column`.
    fn ftran(
        &self,
        column: &[A::Number],
        work_per_column: usize,
        meter: &Meter,
    ) -> Result<Vec<A::Number>> {
        let from_unit_columns = |variable: &Variable| match *variable {
            Slack(slack) => self.arithmetic.product(&column[slack], &self.denominator),
            Column(_) => A::Number::default(),
        };
        let mut sum: Vec<_> = self.basic.iter().map(from_unit_columns).collect();
        for &slack in &self.tight {
            meter.tick(work_per_column)?;
            self.arithmetic.add_multiple(&mut sum, &column[slack], &self.inverse[slack]);
        }
        Ok(sum)
    }

    /// The basic columns and the tight inequalities, both in order.
    pub fn into_columns_and_tight(mut self) -> [Vec<usize>; 2] {
        let column = |variable| if let Column(index) = variable { Some(index) } else { None };
        let mut columns: Vec<_> = self.basic.into_iter().filter_map(column).collect();
        columns.sort_unstable();
        self.tight.sort_unstable();
        [columns, self.tight]
    }
}

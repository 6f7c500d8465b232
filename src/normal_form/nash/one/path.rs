//! The path of Lemke and Howson, in any arithmetic.
//!
//! It starts at the two origins, where every label is tight, and lets one label go. Each pivot
//! makes some label tight in both polytopes, and the next pivot lets that one go in the other. The
//! path ends at an equilibrium when the missing label returns.

use super::super::polytope::Basis;
use crate::Result;
use crate::limits::{Meter, items_in};

/// The numbers in which a path is followed.
pub(super) trait Arithmetic: Clone + Default + From<u8> {
    /// The right-hand side of a reply's inequality.
    fn bound(reply: usize) -> Self;

    /// The work of one operation on a number like this one.
    fn cost(&self) -> usize;

    /// Adds `factor × column` to `sum`.
    fn add_multiple(sum: &mut [Self], factor: &Self, column: &[Self]);

    fn add_product(&mut self, first: &Self, second: &Self);

    /// The row that reaches zero first as the `entering` column rises.
    fn leaving_row(corner: &Corner<Self>, entering: &[Self]) -> Option<usize>;

    /// Rewrites `column` for the basis in which `entering` has taken `row`.
    fn eliminate(column: &mut [Self], entering: &[Self], row: usize, denominator: &Self);

    /// The denominator of all columns after a pivot on this entry.
    fn denominator(pivot: &Self) -> Self;
}

/// For each polytope and each strategy, the coefficients in the inequalities of the replies.
pub(super) type Coefficients<T> = [Vec<Vec<T>>; 2];

/// A label, as one polytope sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variable {
    Strategy(usize),
    Slack(usize),
}

use Variable::{Slack, Strategy};

impl Variable {
    fn in_the_other_polytope(self) -> Self {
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
pub(super) struct Corner<T> {
    /// The variable of each row.
    pub basic: Vec<Variable>,
    /// The value of each row.
    pub values: Vec<T>,
    /// For each reply, its column of the inverse if it is tight, else nothing.
    pub inverse: Vec<Vec<T>>,
    tight: Vec<usize>,
    denominator: T,
}

impl<T: Arithmetic> Corner<T> {
    fn origin(replies: usize) -> Self {
        Self {
            basic: (0..replies).map(Slack).collect(),
            values: (0..replies).map(T::bound).collect(),
            inverse: vec![Vec::new(); replies],
            tight: Vec::new(),
            denominator: 1.into(),
        }
    }

    /// Brings `variable` into the basis, and returns the one that leaves.
    fn enter(
        &mut self,
        variable: Variable,
        coefficients: &[Vec<T>],
        meter: &Meter,
    ) -> Result<Option<Variable>> {
        let work = self.values.len() * self.denominator.cost();
        let entering = match variable {
            Strategy(strategy) => self.in_this_basis(&coefficients[strategy], work, meter)?,
            Slack(reply) => self.inverse[reply].clone(),
        };
        let Some(row) = T::leaving_row(self, &entering) else { return Ok(None) };
        if let Slack(reply) = variable {
            self.inverse[reply] = Vec::new();
            self.tight.retain(|&other| other != reply);
        }
        let leaving = std::mem::replace(&mut self.basic[row], variable);
        if let Slack(reply) = leaving {
            let items = items_in::<T>() + self.denominator.cost().isqrt() as u64 / 2;
            let entries = (self.tight.len() + 1) * entering.len();
            meter.check_size("the inverse of a basis", entries as u64 * items)?;
            self.inverse[reply] = vec![T::default(); entering.len()];
            self.inverse[reply][row] = self.denominator.clone();
            self.tight.push(reply);
        }
        T::eliminate(&mut self.values, &entering, row, &self.denominator);
        for &reply in &self.tight {
            meter.tick(work)?;
            T::eliminate(&mut self.inverse[reply], &entering, row, &self.denominator);
        }
        self.denominator = T::denominator(&entering[row]);
        Ok(Some(leaving))
    }

    /// The inverse times `column`.
    fn in_this_basis(&self, column: &[T], work: usize, meter: &Meter) -> Result<Vec<T>> {
        let mut sum = vec![T::default(); column.len()];
        for (entry, variable) in sum.iter_mut().zip(&self.basic) {
            if let &Slack(reply) = variable {
                entry.add_product(&column[reply], &self.denominator);
            }
        }
        for &reply in &self.tight {
            meter.tick(work)?;
            T::add_multiple(&mut sum, &column[reply], &self.inverse[reply]);
        }
        Ok(sum)
    }

    fn basis(mut self) -> Basis {
        let strategy = |variable| if let Strategy(index) = variable { Some(index) } else { None };
        let mut strategies: Vec<_> = self.basic.into_iter().filter_map(strategy).collect();
        strategies.sort_unstable();
        self.tight.sort_unstable();
        Basis { strategies, replies: self.tight }
    }
}

/// Where following a path led.
pub(super) enum End {
    /// Bases that have every label between them.
    Reached([Basis; 2]),
    OutOfPivots,
    /// It left the polytope or ran in a circle, which only rounding can cause.
    Lost,
}

/// Follows the path that lets go of `label`, for at most so many `pivots`.
pub(super) fn follow<T: Arithmetic>(
    coefficients: &Coefficients<T>,
    label: usize,
    pivots: u64,
    meter: &Meter,
) -> Result<End> {
    let [rows, columns] = coefficients.each_ref().map(Vec::len);
    let mut corners = [columns, rows].map(Corner::origin);
    let start = if label < rows { (0, Strategy(label)) } else { (1, Strategy(label - rows)) };
    let (mut side, mut entering) = start;
    let mut trail = Trail::default();
    for _ in 0..pivots {
        meter.tick(rows + columns)?;
        let leaving = corners[side].enter(entering, &coefficients[side], meter)?;
        let Some(leaving) = leaving.filter(|&leaving| trail.goes_on(side, [entering, leaving]))
        else {
            return Ok(End::Lost);
        };
        let next = (1 - side, leaving.in_the_other_polytope());
        if (side, leaving) == start || next == start {
            return Ok(End::Reached(corners.map(Corner::basis)));
        }
        (side, entering) = next;
    }
    Ok(End::OutOfPivots)
}

/// Sees a path return to a pair of bases, by Brent's method: it remembers every 2^k-th pair.
#[derive(Default)]
struct Trail {
    /// The variables that have changed between basic and nonbasic since the remembered pair.
    changed: Vec<bool>,
    differences: usize,
    pivots: u64,
}

impl Trail {
    /// Notes a pivot, and returns `false` if it leads back to the remembered pair.
    fn goes_on(&mut self, side: usize, exchanged: [Variable; 2]) -> bool {
        if self.pivots.is_power_of_two() {
            self.changed.fill(false);
            self.differences = 0;
        }
        self.pivots += 1;
        for variable in exchanged {
            let place = match variable {
                Strategy(index) => 4 * index + side,
                Slack(index) => 4 * index + 2 + side,
            };
            self.changed.resize(self.changed.len().max(place + 1), false);
            self.changed[place] ^= true;
            self.differences =
                if self.changed[place] { self.differences + 1 } else { self.differences - 1 };
        }
        self.differences > 0
    }
}

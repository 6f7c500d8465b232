//! Which choices of the others a player can believe in, and still play a given strategy.
//!
//! If another row never pays less in the columns that are still possible, a belief that justifies
//! the row gives no weight to those where the other pays more. In the presolve of a linear program
//! this is a *forcing constraint* (Andersen and Andersen, 1995). Each column that it rules out may
//! make another row forcing, which is how games like the traveller's dilemma unravel.

use crate::Result;
use crate::limits::Meter;
use crate::linear::Matrix;

/// Every belief to which `row` is a best reply lies on the columns that are still possible.
pub(super) struct Beliefs {
    row: usize,
    is_possible: Vec<bool>,
    /// Each other row that is not yet forcing, with the first column in which it may pay less.
    /// That only moves on, so all the narrowing reads each payoff about twice.
    watches: Vec<(usize, usize)>,
}

impl Beliefs {
    pub fn new(row: usize, rows: impl Iterator<Item = usize>, is_possible: Vec<bool>) -> Self {
        let watches = rows.filter(|&other| other != row).map(|other| (other, 0)).collect();
        Self { row, is_possible, watches }
    }

    pub fn is_possible(&self, column: usize) -> bool {
        self.is_possible[column]
    }

    pub fn rule_out(&mut self, column: usize) {
        self.is_possible[column] = false;
    }

    /// Rules out all that the other rows force out, and returns those columns.
    pub fn narrow(&mut self, payoffs: &Matrix, meter: &Meter) -> Result<Vec<usize>> {
        let (ours, mut ruled_out) = (payoffs.row(self.row), Vec::new());
        let mut left = self.is_possible.iter().filter(|&&is_possible| is_possible).count();
        // The watches are visited in a circle, until a whole turn has ruled out nothing.
        let (mut next, mut unchanged) = (0, 0);
        while left > 0 && unchanged < self.watches.len() {
            next %= self.watches.len();
            let (other, watched) = &mut self.watches[next];
            let theirs = payoffs.row(*other);
            let pays_less = |&at: &usize| self.is_possible[at] && theirs[at] < ours[at];
            if let Some(column) = (*watched..ours.len()).find(pays_less) {
                meter.tick(1 + column - std::mem::replace(watched, column))?;
                (next, unchanged) = (next + 1, unchanged + 1);
                continue;
            }
            meter.tick(2 * ours.len())?;
            self.watches.swap_remove(next);
            for (column, is_possible) in self.is_possible.iter_mut().enumerate() {
                if *is_possible && theirs[column] != ours[column] {
                    (*is_possible, left) = (false, left - 1);
                    ruled_out.push(column);
                }
            }
            unchanged = 0;
        }
        Ok(ruled_out)
    }
}

//! Which rows of a matrix are dominated: the cheap tests first, and linear programs last.
//!
//! No mix strictly dominates a row just if it is a best reply to some mix of the columns (Pearce,
//! 1984). So one zero-sum game yields either a dominating mix or the columns that protect the row.

use super::Dominance;
use crate::limits::Meter;
use crate::linear::{LinearProgram, Matrix, Optimum};
use crate::normal_form::expectation::Lottery;
use crate::normal_form::{Mixed, ZeroSumSolution};
use crate::{Rational, Result};

/// One player's payoffs in one round, with the rows and columns that remain.
pub(super) struct DominanceCheck<'a> {
    pub payoffs: &'a Matrix,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub dominance: Dominance,
    pub meter: &'a Meter,
}

pub(super) enum Verdict {
    Dominated,
    /// Undominated in any game that still has these columns.
    Safe(Vec<usize>),
}

/// The highest payoff in a column.
struct ColumnMaximum<'a> {
    column: usize,
    payoff: &'a Rational,
    shared: bool,
}

impl<'a> DominanceCheck<'a> {
    /// A verdict on each of the rows that are `candidates` for removal.
    pub fn judge(mut self, candidates: &[usize]) -> Result<Vec<(usize, Verdict)>> {
        if candidates.is_empty() {
            return Ok(Vec::new());
        }
        let maxima = self.protective_maxima()?;
        let mut verdicts = Vec::with_capacity(candidates.len());
        for &row in candidates {
            self.meter.tick(maxima.len())?;
            let verdict = match maxima
                .iter()
                .find(|maximum| self.payoff(row, maximum.column) == maximum.payoff)
            {
                Some(maximum) => Verdict::Safe(vec![maximum.column]),
                None => self.against_others(row)?,
            };
            // Whatever a dominated row helps to dominate, the rest dominate without it.
            if let (Verdict::Dominated, Ok(place)) = (&verdict, self.rows.binary_search(&row)) {
                self.rows.remove(place);
            }
            verdicts.push((row, verdict));
        }
        Ok(verdicts)
    }

    #[inline]
    fn payoff(&self, row: usize, column: usize) -> &'a Rational {
        &self.payoffs[(row, column)]
    }

    /// The column maxima that prove a row undominated. Under weak dominance a shared one does not.
    fn protective_maxima(&self) -> Result<Vec<ColumnMaximum<'a>>> {
        let first = |&column| ColumnMaximum {
            column,
            payoff: self.payoff(self.rows[0], column),
            shared: false,
        };
        let mut maxima: Vec<_> = self.columns.iter().map(first).collect();
        for &row in &self.rows[1..] {
            self.meter.tick(maxima.len())?;
            let payoffs = self.payoffs.row(row);
            for maximum in &mut maxima {
                let payoff = &payoffs[maximum.column];
                let order = payoff.cmp(maximum.payoff);
                if order.is_ge() {
                    (maximum.payoff, maximum.shared) = (payoff, order.is_eq());
                }
            }
        }
        maxima.retain(|maximum| self.dominance.strict || !maximum.shared);
        Ok(maxima)
    }

    /// Whether a column in which another row gets `theirs` and the row gets `ours` rules out
    /// that the other dominates.
    #[inline]
    fn refutes(&self, theirs: &Rational, ours: &Rational) -> bool {
        if self.dominance.strict { theirs <= ours } else { theirs < ours }
    }

    /// Looks for a column that refutes each other row, first among those that refuted one before.
    fn against_others(&self, row: usize) -> Result<Verdict> {
        let (mut others, mut proof) = (Vec::new(), Vec::new());
        let ours = self.payoffs.row(row);
        for &other in self.rows.iter().filter(|&&other| other != row) {
            let theirs = self.payoffs.row(other);
            let refutes = |&column: &usize| self.refutes(&theirs[column], &ours[column]);
            self.meter.tick(proof.len())?;
            if !proof.iter().any(refutes) {
                self.meter.tick(self.columns.len())?;
                match self.columns.iter().copied().find(refutes) {
                    Some(column) => proof.push(column),
                    None if self.columns.iter().all(|&c| theirs[c] == ours[c]) => continue,
                    None => return Ok(Verdict::Dominated),
                }
            }
            others.push(other);
        }
        if self.dominance.by_mixes && others.len() > 1 {
            return self.against_mixes(row, &others, proof);
        }
        Ok(Verdict::Safe(proof))
    }

    /// Finds the mix of `others` that beats the row by most in a few columns, and tries it on all
    /// of them. The columns in which it does worst join the few, which at most double each time.
    fn against_mixes(&self, row: usize, others: &[usize], mut few: Vec<usize>) -> Result<Verdict> {
        loop {
            let margins = Matrix::build([others.len(), few.len()], self.meter, |other, column| {
                Ok(self.margin(others[other], row, few[column]))
            })?;
            let best = ZeroSumSolution::of_matrix(&margins, self.meter)?;
            if self.refutes(best.value(), &Rational::ZERO) {
                return Ok(Verdict::Safe(best.column_mix().support().map(|at| few[at]).collect()));
            }
            let mut trials = self.trials(row, others, best.row_mix())?;
            if trials.iter().all(|(margin, _)| margin.is_zero()) {
                return self.against_mixes_that_never_lose(row, others);
            }
            trials.retain(|(margin, _)| self.refutes(margin, &Rational::ZERO));
            if trials.is_empty() {
                return Ok(Verdict::Dominated);
            }
            trials.sort_unstable();
            few.extend(trials.iter().take(few.len()).map(|&(_, column)| column));
        }
    }

    /// Each column, after a fixed multiple of how far `mix` beats the row there.
    fn trials(&self, row: usize, others: &[usize], mix: &Mixed) -> Result<Vec<(Rational, usize)>> {
        let lottery = Lottery::new(mix, self.meter)?;
        let trial = |&column: &usize| {
            Ok((
                lottery.expectation(|other| self.margin(others[other], row, column), self.meter)?,
                column,
            ))
        };
        self.columns.iter().map(trial).collect()
    }

    /// Weak dominance, where some mix pays just what the row does: of the mixes that never pay
    /// less, the one with the largest sum of margins settles it.
    fn against_mixes_that_never_lose(&self, row: usize, others: &[usize]) -> Result<Verdict> {
        let margins =
            Matrix::build([self.columns.len(), others.len()], self.meter, |column, other| {
                Ok(self.margin(others[other], row, self.columns[column]))
            })?;
        let sum = |other: usize| margins.iter_rows().map(|column| &column[other]).sum::<Rational>();
        let mixes =
            LinearProgram::maximize((0..others.len()).map(sum)).equal_to(vec![1; others.len()], 1);
        let program =
            margins.iter_rows().fold(mixes, |program, column| program.at_least(column, 0));
        Ok(match program.optimize(self.meter)? {
            Optimum::Optimal(best) if best.value().is_positive() => Verdict::Dominated,
            _ => Verdict::Safe(self.columns.clone()),
        })
    }

    fn margin(&self, other: usize, row: usize, column: usize) -> Rational {
        self.payoff(other, column) - self.payoff(row, column)
    }
}

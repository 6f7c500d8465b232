//! Which rows of a matrix are dominated: the cheap tests first, and linear programs last.

use super::Dominance;
use crate::limits::Meter;
use crate::linear::{LinearProgram, Matrix, Optimum};
use crate::normal_form::expectation::Lottery;
use crate::normal_form::{Mixed, ZeroSumSolution};
use crate::{Rational, Result};

/// One player's payoffs in one round, with the rows and columns that remain.
pub(super) struct Contest<'a> {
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
struct Top<'a> {
    column: usize,
    payoff: &'a Rational,
    shared: bool,
}

impl<'a> Contest<'a> {
    /// A verdict on each of the `doubted` rows.
    pub fn judge(mut self, doubted: &[usize]) -> Result<Vec<(usize, Verdict)>> {
        if doubted.is_empty() {
            return Ok(Vec::new());
        }
        let tops = self.protective_tops()?;
        let mut verdicts = Vec::with_capacity(doubted.len());
        for &row in doubted {
            self.meter.tick(tops.len())?;
            let verdict = match tops.iter().find(|top| self.payoff(row, top.column) == top.payoff) {
                Some(top) => Verdict::Safe(vec![top.column]),
                None => self.against_rivals(row)?,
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

    /// The column tops that prove a row undominated. Under weak dominance a shared one does not.
    fn protective_tops(&self) -> Result<Vec<Top<'a>>> {
        let first =
            |&column| Top { column, payoff: self.payoff(self.rows[0], column), shared: false };
        let mut tops: Vec<_> = self.columns.iter().map(first).collect();
        for &row in &self.rows[1..] {
            self.meter.tick(tops.len())?;
            let payoffs = self.payoffs.row(row);
            for top in &mut tops {
                let payoff = &payoffs[top.column];
                let order = payoff.cmp(top.payoff);
                if order.is_ge() {
                    (top.payoff, top.shared) = (payoff, order.is_eq());
                }
            }
        }
        tops.retain(|top| self.dominance.strict || !top.shared);
        Ok(tops)
    }

    /// Whether a column in which a rival gets `theirs` and the row gets `ours` rules out that the
    /// rival dominates.
    #[inline]
    fn refutes(&self, theirs: &Rational, ours: &Rational) -> bool {
        if self.dominance.strict { theirs <= ours } else { theirs < ours }
    }

    /// Looks for a column that refutes each other row, first among those that refuted one before.
    fn against_rivals(&self, row: usize) -> Result<Verdict> {
        let (mut rivals, mut proof) = (Vec::new(), Vec::new());
        let ours = self.payoffs.row(row);
        for &rival in self.rows.iter().filter(|&&rival| rival != row) {
            let theirs = self.payoffs.row(rival);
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
            rivals.push(rival);
        }
        if self.dominance.by_mixes && rivals.len() > 1 {
            return self.against_mixes(row, &rivals, proof);
        }
        Ok(Verdict::Safe(proof))
    }

    /// Finds the mix of `rivals` that beats the row by most in a few columns, and tries it on all
    /// of them. The columns in which it does worst join the few, which at most double each time.
    fn against_mixes(&self, row: usize, rivals: &[usize], mut few: Vec<usize>) -> Result<Verdict> {
        loop {
            let margins = Matrix::build([rivals.len(), few.len()], self.meter, |rival, column| {
                Ok(self.margin(rivals[rival], row, few[column]))
            })?;
            let best = ZeroSumSolution::of_matrix(&margins, self.meter)?;
            if self.refutes(best.value(), &Rational::ZERO) {
                return Ok(Verdict::Safe(best.column_mix().support().map(|at| few[at]).collect()));
            }
            let mut trials = self.trials(row, rivals, best.row_mix())?;
            if trials.iter().all(|(margin, _)| margin.is_zero()) {
                return self.against_mixes_that_never_lose(row, rivals);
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
    fn trials(&self, row: usize, rivals: &[usize], mix: &Mixed) -> Result<Vec<(Rational, usize)>> {
        let lottery = Lottery::new(mix, self.meter)?;
        let trial = |&column: &usize| {
            Ok((
                lottery.weigh(|rival| self.margin(rivals[rival], row, column), self.meter)?,
                column,
            ))
        };
        self.columns.iter().map(trial).collect()
    }

    /// Weak dominance, where some mix pays just what the row does: of the mixes that never pay
    /// less, the one with the largest sum of margins settles it.
    fn against_mixes_that_never_lose(&self, row: usize, rivals: &[usize]) -> Result<Verdict> {
        let margins =
            Matrix::build([self.columns.len(), rivals.len()], self.meter, |column, rival| {
                Ok(self.margin(rivals[rival], row, self.columns[column]))
            })?;
        let sum = |rival: usize| margins.iter_rows().map(|column| &column[rival]).sum::<Rational>();
        let mixes =
            LinearProgram::maximize((0..rivals.len()).map(sum)).equal_to(vec![1; rivals.len()], 1);
        let program =
            margins.iter_rows().fold(mixes, |program, column| program.at_least(column, 0));
        Ok(match program.optimize(self.meter)? {
            Optimum::Optimal(best) if best.value().is_positive() => Verdict::Dominated,
            _ => Verdict::Safe(self.columns.clone()),
        })
    }

    fn margin(&self, rival: usize, row: usize, column: usize) -> Rational {
        self.payoff(rival, column) - self.payoff(row, column)
    }
}

//! Which rows of a matrix are dominated: the cheap tests first, and linear programs last.
//!
//! No mix strictly dominates a row just if it is a best reply to some mix of the columns (Pearce,
//! 1984). So one zero-sum game yields either a dominating mix or the columns that protect the row.

use super::Dominance;
use crate::limits::Meter;
use crate::linear::{LinearProgram, Matrix, Optimum, Residuals, Submatrix};
use crate::normal_form::{Mixed, ZeroSumSolution};
use crate::number::Fractions;
use crate::{Rational, Result};

/// How many rows the first search for a dominating mix is offered.
const FIRST_ROWS: usize = 32;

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
    /// Passes on a verdict for each of the rows that are `candidates` for removal.
    pub fn judge(
        mut self,
        candidates: &[usize],
        mut record: impl FnMut(usize, Verdict),
    ) -> Result<()> {
        if candidates.is_empty() {
            return Ok(());
        }
        let maxima = self.protective_maxima()?;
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
            record(row, verdict);
        }
        Ok(())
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
            let rows = others[..others.len().min(FIRST_ROWS)].to_vec();
            return self.against_mixes(row, &others, Submatrix { rows, columns: proof });
        }
        Ok(Verdict::Safe(proof))
    }

    /// Solves the game of a few rows against a few columns, and tries the winner's mix on all the
    /// loser's strategies. Those that do best against it join the few, which at most double.
    fn against_mixes(&self, row: usize, others: &[usize], mut few: Submatrix) -> Result<Verdict> {
        loop {
            let margin = |other, column| self.margin(other, row, column);
            let margins =
                Matrix::build([few.rows.len(), few.columns.len()], self.meter, |i, j| {
                    Ok(margin(few.rows[i], few.columns[j]))
                })?;
            let best = ZeroSumSolution::of_matrix(&margins, self.meter)?;
            if self.refutes(best.value(), &Rational::ZERO) {
                let belief = best.column_mix();
                let lead = |other, at: usize| margin(other, few.columns[at]);
                let (better, _) = self.leaders(others, belief, lead, !self.dominance.strict)?;
                if better.is_empty() {
                    return Ok(Verdict::Safe(belief.support().map(|at| few.columns[at]).collect()));
                }
                few.rows.extend(better.iter().take(few.rows.len()));
            } else {
                let loss = |column, at: usize| -margin(few.rows[at], column);
                let (worse, all_tie) =
                    self.leaders(&self.columns, best.row_mix(), loss, self.dominance.strict)?;
                if all_tie {
                    return self.against_mixes_that_never_lose(row, others);
                } else if worse.is_empty() {
                    return Ok(Verdict::Dominated);
                }
                few.columns.extend(worse.iter().take(few.columns.len()));
            }
        }
    }

    /// The `strategies` whose expected `gain` against `mix` is positive, or zero `with_ties`, with
    /// the largest first. And whether all of them gain exactly nothing.
    fn leaders(
        &self,
        strategies: &[usize],
        mix: &Mixed,
        gain: impl Fn(usize, usize) -> Rational,
        with_ties: bool,
    ) -> Result<(Vec<usize>, bool)> {
        let support: Vec<_> = mix.support().collect();
        let chances: Vec<_> = support.iter().map(|&at| mix[at].to_f64()).collect();
        let exact = Residuals::new(Fractions::of(support.iter().map(|&at| &mix[at]), self.meter)?);
        let (mut leaders, mut all_tie, mut gains) = (Vec::new(), true, Vec::new());
        for &strategy in strategies {
            gains.clear();
            gains.extend(support.iter().map(|&at| gain(strategy, at)));
            let sign = exact.sign(&Rational::ZERO, gains.iter(), self.meter)?.reverse();
            all_tie &= sign.is_eq();
            if sign.is_gt() || (sign.is_eq() && with_ties) {
                let terms = gains.iter().zip(&chances).map(|(gain, p)| gain.approximate(0) * p);
                leaders.push((terms.sum::<f64>(), strategy));
            }
        }
        leaders.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        Ok((leaders.into_iter().map(|(_, strategy)| strategy).collect(), all_tie))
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

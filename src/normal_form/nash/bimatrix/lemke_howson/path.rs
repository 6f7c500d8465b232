//! The Lemke–Howson path (Lemke and Howson, 1964), in any arithmetic.
//!
//! It starts at the two origins, where every label is tight, and lets one label go. Each pivot
//! makes some label tight in both polytopes, and the next pivot lets that one go in the other. The
//! path ends at an equilibrium when the missing label returns.

use foldhash::HashSet;

use super::super::polytope::{Basis, Polytope};
use crate::limits::Meter;
use crate::linear::pivot::revised::{Arithmetic, RevisedBasis, Variable};
use crate::{Rational, Result};

/// Where following a path led.
pub(super) enum End {
    /// Bases that have every label between them.
    Reached([Basis; 2]),
    OutOfPivots,
    /// It left the polytope or ran in a circle, which only approximation can cause.
    NumericalFailure,
}

/// The paths of a game.
pub(super) trait Paths {
    /// Follows the path that lets go of `label`, for at most so many `pivots`.
    fn follow(&self, label: usize, pivots: u64, meter: &Meter) -> Result<End>;
}

/// A game in one arithmetic.
pub(super) struct Inequalities<A: Arithmetic> {
    pub arithmetic: A,
    /// For each polytope and each strategy, the coefficients in the inequalities of the replies.
    pub coefficients: [Vec<Vec<A::Number>>; 2],
}

impl<A: Arithmetic> Inequalities<A> {
    /// `convert` turns one strategy's payoffs into its coefficients.
    pub fn new(
        arithmetic: A,
        [first, second]: &[Polytope; 2],
        convert: impl Fn(&[Rational]) -> Result<Vec<A::Number>>,
    ) -> Result<Self> {
        let all = |side: &Polytope| side.payoffs.iter_rows().map(&convert).collect::<Result<_>>();
        Ok(Self { arithmetic, coefficients: [all(first)?, all(second)?] })
    }
}

impl<A: Arithmetic> Paths for Inequalities<A> {
    fn follow(&self, label: usize, pivots: u64, meter: &Meter) -> Result<End> {
        let [rows, columns] = self.coefficients.each_ref().map(Vec::len);
        let mut bases =
            [columns, rows].map(|replies| RevisedBasis::origin(&self.arithmetic, replies));
        let start = match label.checked_sub(rows) {
            None => (0, Variable::Column(label)),
            Some(column) => (1, Variable::Column(column)),
        };
        let (mut side, mut entering) = start;
        let mut cycles = CycleDetector::default();
        for _ in 0..pivots {
            meter.tick(rows + columns)?;
            let leaving = bases[side].enter(entering, &self.coefficients[side], meter)?;
            let Some(leaving) =
                leaving.filter(|&leaving| cycles.goes_on(side, [entering, leaving]))
            else {
                return Ok(End::NumericalFailure);
            };
            let next = (1 - side, leaving.complement());
            if (side, leaving) == start || next == start {
                let ends = bases.map(RevisedBasis::into_columns_and_tight);
                return Ok(End::Reached(
                    ends.map(|[strategies, replies]| Basis { strategies, replies }),
                ));
            }
            (side, entering) = next;
        }
        Ok(End::OutOfPivots)
    }
}

/// Sees a path return to a pair of bases, by Brent's method (1980): it remembers every 2^k-th pair.
#[derive(Default)]
struct CycleDetector {
    /// The variables that have changed between basic and nonbasic since the remembered pair.
    changed: HashSet<(usize, Variable)>,
    pivots: u64,
}

impl CycleDetector {
    /// Notes a pivot, and returns `false` if it leads back to the remembered pair.
    fn goes_on(&mut self, side: usize, exchanged: [Variable; 2]) -> bool {
        if self.pivots.is_power_of_two() {
            self.changed.clear();
        }
        self.pivots += 1;
        for variable in exchanged {
            if !self.changed.remove(&(side, variable)) {
                self.changed.insert((side, variable));
            }
        }
        !self.changed.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::{CycleDetector, Variable::Slack};

    #[test]
    fn a_circle_is_seen_after_any_lead_in() {
        for (lead_in, circle) in [(0, 2), (5, 3), (100, 7), (3, 50)] {
            let basic = |step: usize| match step.checked_sub(lead_in) {
                None => Slack(step),
                Some(since) => Slack(lead_in + since % circle),
            };
            let mut cycles = CycleDetector::default();
            let seen = (0..1000).find(|&step| !cycles.goes_on(0, [basic(step + 1), basic(step)]));
            assert!((lead_in + circle - 1..3 * (lead_in + circle)).contains(&seen.unwrap()));
        }
    }
}

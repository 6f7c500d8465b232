//! One linear program for each reply (Conitzer and Sandholm, 2006), solved best bound first.
//!
//! A reply's program finds the leader's best mix among those to which no *rival* reply is better.
//! With only some of the rivals, it gives an exact upper bound. The reply with the highest bound
//! gains the rivals that beat it, until it is solved. The search ends when no bound beats a solution.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::limits::Meter;
use crate::linear::pivot::scaling::Scale;
use crate::linear::{Matrix, Outcome, Problem, Submatrix};
use crate::normal_form::expectation::Lottery;
use crate::normal_form::{Mixed, ZeroSumSolution};
use crate::{Rational, Result};

/// So many rivals join a program at first. After that they at most double.
const FIRST_RIVALS: usize = 4;

pub(super) struct Programs<'a> {
    /// The leader's payoffs, with a row for each of the leader's strategies.
    own: &'a Matrix,
    /// The follower's payoffs, with a row for each reply.
    other: &'a Matrix,
    /// The same in floats, which only choose among rivals.
    rounded: Vec<f64>,
    /// The follower's security level. A best reply earns at least that, whatever the mix.
    floor: Rational,
    meter: &'a Meter,
}

/// A reply's program so far.
struct Relaxation {
    rivals: Vec<usize>,
    start: Submatrix,
}

impl<'a> Programs<'a> {
    pub fn new(own: &'a Matrix, other: &'a Matrix, meter: &'a Meter) -> Result<Self> {
        let scale = Scale::fitting(other.entries());
        let round = |payoff: &Rational| {
            meter.tick(payoff.items() as usize)?;
            Ok(scale.moved(payoff).approximate(scale.shift))
        };
        let rounded = other.entries().iter().map(round).collect::<Result<_>>()?;
        let floor = ZeroSumSolution::of_matrix(other, meter)?.value().clone();
        Ok(Self { own, other, rounded, floor, meter })
    }

    /// The reply, the leader's mix, and the payoffs of the leader and the follower.
    pub fn best(&self) -> Result<(usize, Mixed, [Rational; 2])> {
        // Among equal bounds, the program that is furthest on comes first.
        let (mut queue, mut relaxations) = (BinaryHeap::new(), Vec::new());
        for reply in 0..self.other.rows() {
            queue.push((self.ceiling(reply)?.clone(), 0, Reverse(reply)));
            relaxations.push(Relaxation { rivals: Vec::new(), start: Submatrix::default() });
        }
        let mut best: Option<(usize, Mixed, Rational)> = None;
        while let Some((bound, _, Reverse(reply))) = queue.pop() {
            let is_beaten = |bound: &Rational| best.as_ref().is_some_and(|best| *bound <= best.2);
            if is_beaten(&bound) {
                break;
            }
            let relaxation = &mut relaxations[reply];
            let Some((mix, value)) = self.solve(reply, relaxation)? else { continue };
            if is_beaten(&value) {
                continue;
            }
            let (rivals, better) = (&mut relaxation.rivals, self.better_replies(reply, &mix)?);
            if better.is_empty() {
                best = Some((reply, mix, value));
                continue;
            }
            rivals.extend(better.into_iter().take(rivals.len().max(FIRST_RIVALS)));
            queue.push((bound.min(value), rivals.len(), Reverse(reply)));
        }
        let (reply, mix, value) = best.expect("every mix has a best reply");
        let lottery = Lottery::new(&mix, self.meter)?;
        let earned = self.earnings(reply, &lottery)? / Rational::from(lottery.total().clone());
        Ok((reply, mix, [value, earned]))
    }

    /// The most that the leader ever gets against `reply`.
    fn ceiling(&self, reply: usize) -> Result<&'a Rational> {
        self.meter.tick(self.own.rows())?;
        Ok(self.own.iter_rows().map(|row| &row[reply]).fold(&self.own[(0, reply)], Ord::max))
    }

    /// The optimum of `relaxation`, unless no mix is feasible.
    ///
    /// With no rivals yet, `reply` need only earn the floor. That bound is already tight in zero-sum
    /// games and in most security games, where nearly all the rivals would otherwise be needed.
    fn solve(
        &self,
        reply: usize,
        relaxation: &mut Relaxation,
    ) -> Result<Option<(Mixed, Rational)>> {
        let (Relaxation { rivals, start }, strategies) = (relaxation, self.own.rows());
        let (rows, payoffs) = (1 + rivals.len().max(1), self.other.row(reply));
        let most = payoffs.iter().fold(&payoffs[0], Ord::max);
        let matrix = Matrix::build([rows, strategies], self.meter, |row, own| {
            Ok(match row.checked_sub(1).map(|place| rivals.get(place)) {
                None => Rational::ONE,
                Some(Some(&rival)) => &self.other[(rival, own)] - &payoffs[own],
                Some(None) => most - &payoffs[own],
            })
        })?;
        let mut bounds = vec![Rational::ZERO; rows];
        bounds[0] = Rational::ONE;
        if rivals.is_empty() {
            bounds[1] = most - &self.floor;
        }
        let ceiling = self.ceiling(reply)?;
        let problem = Problem {
            matrix,
            bounds,
            objective: self.own.iter_rows().map(|row| &row[reply] - ceiling).collect(),
            is_equation: (0..rows).map(|row| row == 0).collect(),
            is_free: vec![false; strategies],
        };
        let Outcome::Optimal { value, point, duals } = problem.solve(start, self.meter)? else {
            return Ok(None);
        };
        let mix = Mixed::from_checked(point);
        let tight = (0..rows).filter(|&row| row == 0 || !duals[row].is_zero());
        *start = Submatrix { rows: tight.collect(), columns: mix.support().collect() };
        Ok(Some((mix, value + ceiling)))
    }

    /// Replies that earn more than `reply` against `mix`, the best first. Empty only if there is none.
    fn better_replies(&self, reply: usize, mix: &Mixed) -> Result<Vec<usize>> {
        const FAR_ABOVE_ROUNDING: f64 = 1e-6;
        let chances: Vec<_> = mix.support().map(|own| (own, mix[own].to_f64())).collect();
        self.meter.tick(chances.len() * self.other.rows())?;
        let estimate = |row: &[f64]| chances.iter().map(|&(own, p)| p * row[own]).sum::<f64>();
        let estimates: Vec<_> = self.rounded.chunks(self.own.rows()).map(estimate).collect();
        let leading_by = |margin: f64| -> Vec<usize> {
            (0..estimates.len())
                .filter(|&rival| estimates[rival] > estimates[reply] + margin)
                .collect()
        };
        let mut better = leading_by(FAR_ABOVE_ROUNDING);
        if better.is_empty() {
            let lottery = Lottery::new(mix, self.meter)?;
            let earned = self.earnings(reply, &lottery)?;
            for rival in 0..self.other.rows() {
                if self.earnings(rival, &lottery)? > earned {
                    better.push(rival);
                }
            }
        }
        better.sort_by(|&a, &b| estimates[b].total_cmp(&estimates[a]));
        Ok(better)
    }

    /// What `reply` earns, times the lottery's total.
    fn earnings(&self, reply: usize, lottery: &Lottery) -> Result<Rational> {
        lottery.expectation(|own| self.other[(reply, own)].clone(), self.meter)
    }
}

//! Regret matching+ (Tammelin, 2014), with alternating updates, as a guess at the optimal supports.
//!
//! The players' average mixes tend to an optimum. A round costs a fraction of a pivot, and some
//! hundred rounds leave only a few strategies misjudged. The simplex method starts from the guess.

use multiversion::multiversion;

use crate::Result;
use crate::limits::Meter;
use crate::linear::{Axis, Matrix, Submatrix};

/// With fewer strategies than this, pivots alone are quicker.
const FEWEST_WORTH_LEARNING: usize = 40;

/// As many rows as columns. The game is `bordered` less its last row and column. It is no taller
/// than wide, and `2^shift` brings its gains to within 2 of zero.
pub fn likely_supports(bordered: &Matrix, shift: i64, meter: &Meter) -> Result<Submatrix> {
    let (rows, columns) = (bordered.rows() - 1, bordered.columns() - 1);
    if rows < FEWEST_WORTH_LEARNING {
        return Ok(Submatrix::default());
    }
    let shift = 14 + shift;
    let mut gains: Vec<i16> = Vec::with_capacity(rows * columns);
    for row in bordered.iter_rows().take(rows) {
        meter.tick(columns)?;
        gains.extend(row[..columns].iter().map(|gain| gain.approximate(shift) as i16));
    }
    let by_column =
        (0..columns).flat_map(|column| gains[column..].iter().step_by(columns)).copied().collect();
    let losses_by_row = gains.iter().map(|gain| gain.saturating_neg()).collect();
    let mut matchers =
        [RegretMatcher::new(rows, by_column), RegretMatcher::new(columns, losses_by_row)];
    for round in 1..=rows / 2 + 30 {
        meter.tick(rows * columns / 16)?;
        let [row_player, column_player] = &mut matchers;
        row_player.learn(&column_player.mix, round);
        column_player.learn(&row_player.mix, round);
    }
    let merits = [Axis::Rows, Axis::Columns]
        .map(|axis| matchers[axis as usize].merits(&matchers[axis.other() as usize].average));
    let size = merits.iter().flatten().filter(|&&merit| merit > 0.0).count() / 2;
    let [rows, columns] = merits.map(|merits| {
        let mut strategies: Vec<_> = (0..merits.len()).collect();
        strategies.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
        strategies.truncate(size.min(rows));
        strategies
    });
    Ok(Submatrix { rows, columns })
}

struct RegretMatcher {
    /// For each strategy of the opponent, what each of ours earns against it.
    payoffs: Vec<i16>,
    regrets: Vec<f32>,
    mix: Vec<f32>,
    /// The mixes so far, with the later ones counting for more.
    average: Vec<f32>,
}

impl RegretMatcher {
    fn new(strategies: usize, payoffs: Vec<i16>) -> Self {
        let uniform = vec![1.0 / strategies as f32; strategies];
        Self { payoffs, regrets: vec![0.0; strategies], mix: uniform.clone(), average: uniform }
    }

    /// Plays each strategy in proportion to the regret at not having played it.
    fn learn(&mut self, opponent: &[f32], round: usize) {
        let earnings = earnings(&self.payoffs, opponent);
        let earned: f32 =
            earnings.iter().zip(&self.mix).map(|(earning, share)| earning * share).sum();
        for (regret, earning) in self.regrets.iter_mut().zip(earnings) {
            *regret = (*regret + earning - earned).max(0.0);
        }
        let total: f32 = self.regrets.iter().sum();
        if total > 0.0 {
            self.mix
                .iter_mut()
                .zip(&self.regrets)
                .for_each(|(share, regret)| *share = regret / total);
        }
        let weight = 3.0 / (round + 2) as f32;
        self.average
            .iter_mut()
            .zip(&self.mix)
            .for_each(|(average, share)| *average += weight * (share - *average));
    }

    /// For each strategy, how much it is played less how much it loses, each out of the largest.
    fn merits(&self, opponent: &[f32]) -> Vec<f32> {
        let largest = |values: &[f32]| values.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let earnings = earnings(&self.payoffs, opponent);
        let earned: f32 =
            earnings.iter().zip(&self.average).map(|(earning, share)| earning * share).sum();
        let losses: Vec<_> = earnings.iter().map(|earning| earned - earning).collect();
        let (most_played, most_lost) = (largest(&self.average), largest(&losses));
        self.average
            .iter()
            .zip(losses)
            .map(|(share, loss)| share / most_played - loss / most_lost)
            .collect()
    }
}

#[multiversion(targets = "simd")]
fn earnings(payoffs: &[i16], opponent: &[f32]) -> Vec<f32> {
    let mut earnings = vec![0.0; payoffs.len() / opponent.len()];
    for (payoffs, &share) in payoffs.chunks_exact(earnings.len()).zip(opponent) {
        if share > 0.0 {
            earnings
                .iter_mut()
                .zip(payoffs)
                .for_each(|(earning, &payoff)| *earning += share * f32::from(payoff));
        }
    }
    earnings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::normal_form::ZeroSumSolution;
    use crate::number::splitmix64;
    use crate::{Limits, Rational};

    #[test]
    fn the_guess_misjudges_few_strategies() {
        let meter = &Meter::start(&Limits::new()).unwrap();
        let gain =
            |row, column| Ok(Rational::from(splitmix64((100 * row + column) as u64) % 2001) - 1000);
        let [gains, bordered] =
            [[60, 80], [61, 81]].map(|sizes| Matrix::build(sizes, meter, gain).unwrap());
        let guess = likely_supports(&bordered, -9, meter).unwrap();
        let solution = ZeroSumSolution::of_matrix(&gains, meter).unwrap();
        for (guess, mix) in [guess.rows, guess.columns].iter().zip(solution.mixes()) {
            let is_misjudged =
                |&strategy: &usize| guess.contains(&strategy) == mix[strategy].is_zero();
            assert!((0..mix.probabilities().len()).filter(is_misjudged).count() <= 8);
        }
    }
}

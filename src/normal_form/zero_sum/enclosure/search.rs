//! The search for two mixes whose bounds are close together.
//!
//! Floats nearly always find them. Where they cannot, the payoffs are rounded to a fine grid and
//! that game is solved exactly. Its optimal mixes lose at most one step of the grid in the true game.

use super::super::GameProgram;
use super::super::regret_matching::likely_supports;
use super::float_game::{FloatGame, MixedPair};
use crate::limits::Meter;
use crate::linear::{Submatrix, approximate_game};
use crate::{Rational, Result};

/// Bounds this close are within a billionth of the scaled range, which is 1 or more.
pub(super) const WIDEST: f64 = 5e-10;

/// For each run of the simplex method. A new run also starts free of the last one's rounding errors.
const TOLERANCES: [f64; 4] = [1e-9, 1e-11, 1e-12, 1e-13];

/// A smaller probability is what rounding has left of a zero, as ties often make.
const DUST: f64 = 1e-14;

/// The steps of the grid in a scaled payoff of 1.
const GRID: f64 = (1u64 << 32) as f64;

impl FloatGame {
    pub fn near_optimum(&self, meter: &Meter) -> Result<MixedPair> {
        let gain = |row, column| self.gain(row, column);
        let mut start = likely_supports(self.sizes, gain, meter)?;
        for tolerance in TOLERANCES {
            let (supports, mut weights) = self.simplex(&start, tolerance, meter)?;
            weights.iter_mut().flatten().filter(|weight| **weight < DUST).for_each(|w| *w = 0.0);
            match self.evaluate(supports, weights, meter)? {
                Some(pair) if pair.width() <= WIDEST => return Ok(pair),
                Some(pair) => start = pair.supports,
                None => start = Submatrix::default(),
            }
        }
        self.optimum_on_the_grid(&start, meter)
    }

    /// The float kernel likes long rows, so in a tall game the players trade places.
    fn simplex(
        &self,
        start: &Submatrix,
        tolerance: f64,
        meter: &Meter,
    ) -> Result<(Submatrix, [Vec<f64>; 2])> {
        let [rows, columns] = self.sizes;
        if rows <= columns {
            let gain = |row, column| self.gain(row, column);
            return approximate_game(self.sizes, gain, start, tolerance, meter);
        }
        let (loss, start) = (|column, row| -self.gain(row, column), start.clone().transposed());
        let (supports, [column_mix, row_mix]) =
            approximate_game([columns, rows], loss, &start, tolerance, meter)?;
        Ok((supports.transposed(), [row_mix, column_mix]))
    }

    pub(super) fn optimum_on_the_grid(
        &self,
        start: &Submatrix,
        meter: &Meter,
    ) -> Result<MixedPair> {
        let gain = |row, column| Ok(Rational::from((self.gain(row, column) * GRID).round() as i64));
        let solution = GameProgram::new(self.sizes, meter, gain)?.solve(Some(start), meter)?;
        let [(rows, row_mix), (columns, column_mix)] = solution
            .mixes
            .map(|mix| mix.support().map(|strategy| (strategy, mix[strategy].to_f64())).unzip());
        let pair = self.evaluate(Submatrix { rows, columns }, [row_mix, column_mix], meter)?;
        Ok(pair.expect("an exact mix adds up to 1"))
    }
}

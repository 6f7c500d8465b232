//! The equations that make an opponent indifferent.

use crate::limits::Meter;
use crate::linear::Matrix;
use crate::{Rational, Result};

/// The bordered system for a mix of `strategies` against which all `replies` earn alike.
///
/// `payoffs` has a row for each strategy. The unknowns are the probabilities, and then what the
/// replies earn. Each reply has an equation with a right side of 0, and the last says that the
/// probabilities add up to 1.
pub(super) fn indifference_system(
    payoffs: &Matrix,
    strategies: &[usize],
    replies: &[usize],
    meter: &Meter,
) -> Result<Matrix> {
    Matrix::build([replies.len() + 1, strategies.len() + 1], meter, |row, column| {
        Ok(match (replies.get(row), strategies.get(column)) {
            (Some(&reply), Some(&strategy)) => payoffs[(strategy, reply)].clone(),
            (Some(_), None) => -Rational::ONE,
            (None, strategy) => u8::from(strategy.is_some()).into(),
        })
    })
}

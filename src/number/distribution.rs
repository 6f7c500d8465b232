//! What makes a list of numbers a probability distribution.

use super::Rational;
use crate::Invalid;

/// Refuses `probabilities` unless none is negative and their `sum` is 1. Each belongs to one
/// `owner`, such as a strategy. The caller adds them up, since a long sum may need a meter.
pub(crate) fn check_distribution<'a>(
    owner: &str,
    probabilities: impl IntoIterator<Item = &'a Rational>,
    sum: Rational,
) -> Result<(), Invalid> {
    check_non_negative("probability", owner, probabilities)?;
    if sum != Rational::ONE {
        return Err(Invalid::NotADistribution { sum, state: None });
    }
    Ok(())
}

/// Refuses the first negative value, which it calls "the `role` of `owner` 3".
pub(crate) fn check_non_negative<'a>(
    role: &str,
    owner: &str,
    values: impl IntoIterator<Item = &'a Rational>,
) -> Result<(), Invalid> {
    match values.into_iter().enumerate().find(|(_, value)| value.is_negative()) {
        Some((index, value)) => Err(Invalid::out_of_range(
            format!("the {role} of {owner} {index}"),
            value,
            "at least 0",
        )),
        None => Ok(()),
    }
}

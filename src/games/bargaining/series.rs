//! A number for each player or round.

use std::fmt;

use crate::{Rational, text};

/// Numbers that take no room while they are all the same, however many there are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub(super) enum Series {
    Same(Rational),
    Each(Vec<Rational>),
}

impl Series {
    /// One form for each list, so that equal games compare as equal.
    pub fn of(mut numbers: Vec<Rational>) -> Self {
        let is_same = !numbers.is_empty() && numbers.iter().all(|number| *number == numbers[0]);
        if is_same { Self::Same(numbers.swap_remove(0)) } else { Self::Each(numbers) }
    }

    /// The number at `index`, or 0 past the end of a list.
    pub fn at(&self, index: usize) -> Rational {
        match self {
            Self::Same(number) => number.clone(),
            Self::Each(numbers) => numbers.get(index).cloned().unwrap_or_default(),
        }
    }

    pub fn text(&self, f: &fmt::Formatter<'_>) -> String {
        match self {
            Self::Same(number) => format!("{} each", text::shown(number, f)),
            Self::Each(numbers) => text::tuple(numbers, f),
        }
    }
}

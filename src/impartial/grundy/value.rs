//! Grundy values and their arithmetic.

use std::fmt;
use std::ops::Add;

use crate::impartial::Outcome;
use crate::text;

/// The Grundy value of a position under normal play: all that matters about it in a sum.
///
/// A finite value *n* plays like a Nim heap of *n* coins. Where play can go round in circles,
/// a position may be like no heap. Its value is then infinite, written ∞{…} with its
/// [`exits`](Self::exits): the finite values that one move reaches.
///
/// Adding values gives the value of the games side by side.
///
/// ```
/// use game_theory::impartial::{Grundy, Outcome};
///
/// assert_eq!(Grundy::from(5) + Grundy::from(3), Grundy::from(6));
///
/// let loopy = Grundy::infinite([1, 2]);
/// assert_eq!(loopy.outcome(), Outcome::Draw);
/// assert_eq!((&loopy + &Grundy::from(2)).to_string(), "∞{0, 3}");
/// assert_eq!((&loopy + &Grundy::from(2)).outcome(), Outcome::Win);
/// assert_eq!((&loopy + &loopy).to_string(), "∞{}");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "Kind", from = "Kind")
)]
#[doc(alias = "nimber", alias = "nim-value")]
pub struct Grundy(Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename = "Grundy", rename_all = "snake_case")
)]
enum Kind {
    Finite(u64),
    Infinite { exits: Vec<u64> },
}

impl Grundy {
    /// The value of a game that is over, and of every lost position.
    pub const ZERO: Self = Self(Kind::Finite(0));

    /// The infinite value with these `exits`. A finite one comes from `u64`, by `From`.
    pub fn infinite(exits: impl IntoIterator<Item = u64>) -> Self {
        let mut exits: Vec<_> = exits.into_iter().collect();
        exits.sort_unstable();
        exits.dedup();
        Self(Kind::Infinite { exits })
    }

    /// The size of the Nim heap that plays the same, if there is one.
    pub fn finite(&self) -> Option<u64> {
        match self.0 {
            Kind::Finite(value) => Some(value),
            Kind::Infinite { .. } => None,
        }
    }

    /// For an infinite value, the finite values that one move reaches, in increasing order.
    pub fn exits(&self) -> Option<&[u64]> {
        match &self.0 {
            Kind::Finite(_) => None,
            Kind::Infinite { exits } => Some(exits),
        }
    }

    /// The outcome for the player to move: a loss at 0, a win if one move reaches 0, and
    /// otherwise a draw.
    pub fn outcome(&self) -> Outcome {
        self.outcome_beside(0)
    }

    /// The outcome of this game beside a Nim heap.
    pub(super) fn outcome_beside(&self, heap: u64) -> Outcome {
        match &self.0 {
            Kind::Finite(value) if *value == heap => Outcome::Loss,
            Kind::Infinite { exits } if exits.binary_search(&heap).is_err() => Outcome::Draw,
            _ => Outcome::Win,
        }
    }
}

impl From<u64> for Grundy {
    fn from(heap: u64) -> Self {
        Self(Kind::Finite(heap))
    }
}

#[cfg(feature = "serde")]
impl From<Grundy> for Kind {
    fn from(value: Grundy) -> Self {
        value.0
    }
}

#[cfg(feature = "serde")]
impl From<Kind> for Grundy {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Finite(value) => value.into(),
            Kind::Infinite { exits } => Self::infinite(exits),
        }
    }
}

impl Add for &Grundy {
    type Output = Grundy;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "Nim heaps add by exclusive or")]
    fn add(self, other: Self) -> Grundy {
        match (&self.0, &other.0) {
            (Kind::Finite(first), Kind::Finite(second)) => Grundy::from(first ^ second),
            (Kind::Finite(heap), Kind::Infinite { exits })
            | (Kind::Infinite { exits }, Kind::Finite(heap)) => {
                Grundy::infinite(exits.iter().map(|exit| exit ^ heap))
            }
            (Kind::Infinite { .. }, Kind::Infinite { .. }) => Grundy::infinite([]),
        }
    }
}

impl Add for Grundy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl std::iter::Sum for Grundy {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::ZERO, Add::add)
    }
}

impl<'a> std::iter::Sum<&'a Grundy> for Grundy {
    fn sum<I: Iterator<Item = &'a Self>>(values: I) -> Self {
        values.fold(Self::ZERO, |sum, value| &sum + value)
    }
}

/// `3`, or `∞{0, 2}`.
impl fmt::Display for Grundy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Finite(value) => fmt::Display::fmt(value, f),
            Kind::Infinite { exits } => f.pad(&format!("∞{{{}}}", text::list(exits))),
        }
    }
}

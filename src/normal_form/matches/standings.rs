//! A value and a way to play for each score: what both answers about a match hold.

use super::rules::Score;
use crate::Rational;
use crate::normal_form::Mixed;
use crate::number::items_of;

/// How to play at one score.
pub(super) trait Play: Clone {
    /// The items that it keeps on the heap.
    fn items(&self) -> u64;
}

impl Play for usize {
    fn items(&self) -> u64 {
        0
    }
}

impl Play for Mixed {
    fn items(&self) -> u64 {
        items_of(self.probabilities())
    }
}

impl<P: Play> Play for [P; 2] {
    fn items(&self) -> u64 {
        self.iter().map(P::items).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Standing<P> {
    pub score: Score,
    pub value: Rational,
    pub play: P,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Saved<P>")
)]
pub(super) struct Standings<P> {
    error_bound: Rational,
    /// In dictionary order. Totals never fall, so the start is first.
    scores: Vec<Standing<P>>,
}

impl<P> Standings<P> {
    pub fn new(mut scores: Vec<Standing<P>>, error_bound: Rational) -> Self {
        scores.sort_unstable_by_key(|standing| standing.score);
        Self { error_bound, scores }
    }

    pub fn start(&self) -> &Standing<P> {
        &self.scores[0]
    }

    pub fn at(&self, score: Score) -> Option<&Standing<P>> {
        let place = self.scores.binary_search_by_key(&score, |standing| standing.score);
        Some(&self.scores[place.ok()?])
    }

    pub fn scores(&self) -> impl ExactSizeIterator<Item = Score> + DoubleEndedIterator + Clone {
        self.scores.iter().map(|standing| standing.score)
    }

    pub fn error_bound(&self) -> &Rational {
        &self.error_bound
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Standings")]
struct Saved<P> {
    error_bound: Rational,
    scores: Vec<Standing<P>>,
}

#[cfg(feature = "serde")]
impl<P> TryFrom<Saved<P>> for Standings<P> {
    type Error = crate::Invalid;

    fn try_from(Saved { error_bound, scores }: Saved<P>) -> Result<Self, crate::Invalid> {
        use crate::Invalid;

        if scores.is_empty() {
            Err(Invalid::Empty { what: "the list of scores" })
        } else if !scores.is_sorted_by(|earlier, later| earlier.score < later.score) {
            Err(Invalid::inconsistent("the scores must differ, and be in dictionary order"))
        } else if let Some(wild) = scores.iter().find(|at| at.value.abs() > Rational::ONE) {
            Err(Invalid::out_of_range("the value", &wild.value, "from -1 to 1")
                .in_state(&wild.score))
        } else if error_bound.is_negative() {
            Err(Invalid::out_of_range("the error bound", error_bound, "at least 0"))
        } else {
            Ok(Self { error_bound, scores })
        }
    }
}

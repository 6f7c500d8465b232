//! A test of a game's canonical forms.

use std::ops::ControlFlow;

use super::SplittingGame;
use super::game::try_splits;
use crate::error::excerpt;
use crate::impartial::grundy::Mex;
use crate::limits::Meter;
use crate::search::{Recurrence, evaluate};
use crate::{Invalid, Limits, Result};

/// Checks that [`canonical`](SplittingGame::canonical) keeps the Grundy value of `from`, and of every
/// part that play can reach from it. Call it in your tests, on small parts.
///
/// ```
/// use game_theory::Limits;
/// use game_theory::impartial::{check_canonical, splitting_from_fn};
///
/// // Take one coin or two. Heaps that differ by three play alike, but those that differ by two do not.
/// let game = splitting_from_fn(|&coins: &u32| (1..=coins.min(2)).map(move |n| (n, [coins - n])));
/// let limits = Limits::default();
/// assert!(check_canonical(game.clone().with_canonical(|coins| coins % 3), 20, &limits).is_ok());
/// assert!(check_canonical(game.with_canonical(|coins| coins % 2), 20, &limits).is_err());
/// ```
///
/// # Errors
///
/// [`Invalid::Inconsistent`] names a part whose canonical form has another value. The others are those
/// of [`Nimbers`](super::Nimbers), and here every cycle is found.
///
/// # Cost
///
/// The values come from their definition: every move of every such part, and of its canonical
/// form, is listed once.
pub fn check_canonical<G: SplittingGame>(
    game: G,
    from: G::Position,
    limits: &Limits,
) -> Result<()> {
    let meter = Meter::start(limits)?;
    game.check_start(&from)?;
    let mut definition = Definition { game, mex: Mex::default(), meter: &meter };
    evaluate(&mut definition, Question::Check(from), &meter).map(drop)
}

#[derive(PartialEq, Eq, Hash)]
enum Question<P> {
    Value(P),
    /// It needs the values of the part and of its canonical form, and the checks of what it leaves.
    Check(P),
}

/// As the part, since an error may quote it.
impl<P: std::fmt::Debug> std::fmt::Debug for Question<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (Self::Value(part) | Self::Check(part)) = self;
        part.fmt(f)
    }
}

struct Definition<'a, G> {
    game: G,
    mex: Mex,
    meter: &'a Meter,
}

impl<G: SplittingGame> Recurrence for Definition<'_, G> {
    type State = Question<G::Position>;
    /// How many parts each move leaves.
    type Plan = Vec<usize>;
    type Value = usize;

    fn expand(
        &mut self,
        question: &Self::State,
        mut need: impl FnMut(Self::State) -> Result<()>,
    ) -> Result<Vec<usize>> {
        let (part, ask): (_, fn(_) -> _) = match question {
            Question::Value(part) => (part, Question::Value),
            Question::Check(part) => {
                need(Question::Value(part.clone()))?;
                need(Question::Value(self.game.canonical(part.clone())))?;
                (part, Question::Check)
            }
        };
        let (mut counts, mut tally) = (Vec::new(), self.meter.hold("the moves of one part", 0)?);
        let _ = try_splits(&self.game, part, |_, parts| {
            self.meter.tick(1).and_then(|()| tally.add(1))?;
            counts.push(parts.len());
            parts.iter().cloned().map(ask).try_for_each(&mut need).map(ControlFlow::Continue)
        })?;
        Ok(counts)
    }

    fn combine(
        &mut self,
        question: &Self::State,
        counts: Vec<usize>,
        needed: &[&usize],
    ) -> Result<usize> {
        match (question, needed) {
            (Question::Check(part), [own, other, ..]) if own != other => {
                let form = excerpt(format_args!("{:?}", self.game.canonical(part.clone())));
                let problem =
                    format!("the value is {own}, but the canonical form {form} has {other}");
                Err(Invalid::inconsistent(problem).in_state(part).into())
            }
            (Question::Check(_), _) => Ok(0),
            (Question::Value(_), _) => {
                let mut values = needed.iter();
                let sum = |&count| values.by_ref().take(count).fold(0, |sum, &&value| sum ^ value);
                Ok(self.mex.of(counts.len(), counts.iter().map(sum)))
            }
        }
    }

    fn plan_items(counts: &Vec<usize>) -> u64 {
        counts.len() as u64 / 2
    }
}

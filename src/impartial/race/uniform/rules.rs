//! The rules of a uniform race.

use crate::impartial::Outcome;
use crate::impartial::race::{Board, SumRaceGame};
use crate::{Invalid, Result, Unsupported};

/// A range of steps takes a few characters to write, and could otherwise fill all memory.
const MOST_STEPS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "Saved", try_from = "Saved")
)]
pub(crate) struct UniformRace {
    pub board: Board,
    pub stuck_loses: bool,
    pub misere: bool,
}

impl UniformRace {
    pub fn new(steps: impl IntoIterator<Item = i64>, target: u64) -> Result<Self> {
        let steps: Vec<_> = steps.into_iter().take(MOST_STEPS + 1).collect();
        if steps.len() > MOST_STEPS {
            let allowed = format!("at most {MOST_STEPS}");
            return Err(
                Invalid::out_of_range("the count of steps so far", steps.len(), allowed).into()
            );
        }
        let board = Board::new(steps, target);
        board.check_steps()?;
        Ok(Self { board, stuck_loses: false, misere: false })
    }

    pub fn at_target(&self) -> Outcome {
        if self.misere { Outcome::Win } else { Outcome::Loss }
    }

    pub fn when_stuck(&self) -> Outcome {
        if self.stuck_loses { Outcome::Loss } else { Outcome::Draw }
    }

    /// Refuses a misère race, for which `what` does not hold.
    pub fn check_target_wins(&self, what: &'static str) -> Result<()> {
        if self.misere {
            let (needs, found) = ("a target that wins", "the race is misère".to_owned());
            return Err(Unsupported::Requirement { what, needs, found }.into());
        }
        Ok(())
    }
}

impl SumRaceGame for UniformRace {
    fn target(&self) -> u64 {
        self.board.target
    }

    fn steps(&self) -> Vec<i64> {
        self.board.steps.clone()
    }

    fn ending(&self, total: u64) -> Outcome {
        if total == self.board.target { self.at_target() } else { self.when_stuck() }
    }
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(rename = "Race", deny_unknown_fields)]
struct Saved {
    steps: Vec<i64>,
    target: u64,
    #[serde(default)]
    stuck_loses: bool,
    #[serde(default)]
    misere: bool,
}

#[cfg(feature = "serde")]
impl From<UniformRace> for Saved {
    fn from(UniformRace { board, stuck_loses, misere }: UniformRace) -> Self {
        Self { steps: board.steps, target: board.target, stuck_loses, misere }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Saved> for UniformRace {
    type Error = crate::Error;

    fn try_from(Saved { steps, target, stuck_loses, misere }: Saved) -> Result<Self> {
        Ok(Self { stuck_loses, misere, ..Self::new(steps, target)? })
    }
}

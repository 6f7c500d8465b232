//! Who wins, and how soon.

use std::fmt;

/// How a game ends for the player to move. Outcomes are ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Outcome {
    /// The other player can force a win.
    Loss,
    /// Neither player can force a win: play goes on for ever, or ends in a draw.
    Draw,
    /// The player to move can force a win.
    Win,
}

impl Outcome {
    /// The same outcome, as the other player sees it.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// `loss`, `draw` or `win`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// The outcome of a position for the player to move, and how long the game then lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    outcome: Outcome,
    /// Zero for a draw.
    plies: u64,
}

impl Verdict {
    pub(super) const DRAW: Self = Self::new(Outcome::Draw, 0);

    pub(super) const fn new(outcome: Outcome, plies: u64) -> Self {
        Self { outcome, plies: if matches!(outcome, Outcome::Draw) { 0 } else { plies } }
    }

    /// The outcome for the player to move.
    pub const fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The moves left, by both players together, if the winner hurries and the loser delays.
    /// A draw has `None`.
    pub fn plies(&self) -> Option<u64> {
        (self.outcome != Outcome::Draw).then_some(self.plies)
    }

    /// The verdict of a player whose best move leaves this one to the other.
    pub(super) fn one_ply_earlier(self) -> Self {
        Self::new(self.outcome.opposite(), self.plies + 1)
    }

    /// Orders verdicts from a quick loss to a quick win. A best move leaves the lowest.
    pub(super) fn worth(self) -> (Outcome, u64) {
        (self.outcome, if self.outcome == Outcome::Win { !self.plies } else { self.plies })
    }
}

/// `win in 119 plies`, `loss in 1 ply` or `draw`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            None => fmt::Display::fmt(&self.outcome, f),
            Some(1) => f.pad(&format!("{} in 1 ply", self.outcome)),
            Some(plies) => f.pad(&format!("{} in {plies} plies", self.outcome)),
        }
    }
}

#[cfg(feature = "serde")]
crate::stored::stored_form! {
    #[serde(rename = "Verdict")]
    Verdict { outcome: Outcome, plies: Option<u64> = Self::plies } => {
        let is_sound = plies.is_none() == (outcome == Outcome::Draw);
        crate::stored::ensure(is_sound, "a win or a loss has plies, and a draw has none")?;
        Ok(Self::new(outcome, plies.unwrap_or(0)))
    }
}

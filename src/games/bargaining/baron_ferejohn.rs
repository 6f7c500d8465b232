//! Legislative bargaining with a last round.

use std::fmt;

use super::{Legislature, check_rounds};
use crate::bargaining::{BargainingGame, Offer, Stage};
use crate::text::counted;
use crate::{Rational, Result};

/// A [`Legislature`] that has so many rounds to pass a budget, or else nobody gets anything.
///
/// A proposer draws by lot among equally cheap votes. Solve it with
/// [`bargaining::solve`](crate::bargaining::solve), which keeps `rounds × players²` payoffs.
///
/// ```
/// use game_theory::games::{BaronFerejohn, Legislature, Sitting};
/// use game_theory::{Limits, Rational, bargaining};
///
/// let game = BaronFerejohn::new(Legislature::new(3, Rational::new(4, 5)?)?, 3)?;
/// let solution = bargaining::solve(game, &Limits::default())?;
///
/// let deal = solution.deal_at(&Sitting::Proposal { round: 0, proposer: 0 }).unwrap();
/// assert_eq!(deal.payoffs()[0], Rational::new(11, 15)?);
/// assert_eq!(deal.tied_voters(), [1, 2]);
/// # Ok::<(), game_theory::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BaronFerejohn {
    pub(super) legislature: Legislature,
    pub(super) rounds: usize,
}

/// A state of [`BaronFerejohn`]. Rounds count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Sitting {
    /// Chance picks who proposes.
    Lottery {
        /// The round.
        round: usize,
    },
    /// A member proposes a split, and all vote.
    Proposal {
        /// The round.
        round: usize,
        /// The member.
        proposer: usize,
    },
    /// The last round has failed.
    Adjourned,
}

impl BaronFerejohn {
    /// Gives `legislature` so many `rounds`.
    ///
    /// # Errors
    ///
    /// [`Invalid::OutOfRange`](crate::Invalid::OutOfRange) for no rounds.
    pub fn new(legislature: Legislature, rounds: usize) -> Result<Self> {
        Ok(Self { legislature, rounds: check_rounds(rounds)? })
    }

    fn after(&self, round: usize) -> Sitting {
        if round < self.rounds - 1 {
            Sitting::Lottery { round: round + 1 }
        } else {
            Sitting::Adjourned
        }
    }
}

impl BargainingGame for BaronFerejohn {
    type State = Sitting;

    fn players(&self) -> usize {
        self.legislature.players
    }

    fn start(&self) -> Sitting {
        Sitting::Lottery { round: 0 }
    }

    fn stage(&self, sitting: &Sitting) -> Stage<Sitting> {
        let Legislature { players, ref chances, quota, .. } = self.legislature;
        match *sitting {
            Sitting::Lottery { round } => {
                let branch =
                    |proposer| (chances.at(proposer), Sitting::Proposal { round, proposer });
                Stage::Chance((0..players).map(branch).collect())
            }
            Sitting::Proposal { round, proposer } => {
                Offer::new(proposer, 1, self.after(round)).vote(0..players, quota).into()
            }
            Sitting::Adjourned => Stage::End(vec![Rational::ZERO; players]),
        }
    }

    fn discount(&self, player: usize) -> Rational {
        self.legislature.discounts.at(player)
    }
}

/// `3 rounds in a legislature of 3 players, quota 2, chances 1/3 each, discounts 4/5 each`.
impl fmt::Display for BaronFerejohn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in ", counted(self.rounds as u64, "round"))?;
        self.legislature.fmt(f)
    }
}

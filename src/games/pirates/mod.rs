//! The pirate game.

mod classes;
mod ranks;
#[cfg(feature = "serde")]
mod saved;
mod split;

use std::fmt;

pub use split::PirateSplit;

use crate::bargaining::voting::VotingRule;
use crate::bargaining::{BargainingGame, Offer, Stage, Ties};
use crate::limits::Meter;
use crate::text::counted;
use crate::{Invalid, Limits, Rational, Result};

/// Ranked pirates share coins, and throw overboard a captain whose proposal fails.
///
/// The most senior pirate proposes a split, and all vote, the proposer too. If it fails, the next
/// in rank proposes. Each pirate wants, in this order: to live, to get more coins, and to see
/// another go overboard. Among equally cheap votes a proposer buys the most junior.
///
/// [`split`](Self::split) gives the outcome, for millions of pirates.
/// [`bargaining::solve`](crate::bargaining::solve) gives every step of the argument, for
/// thousands. There, player 0 is the most senior, a state is the number of pirates left, and the
/// payoff of going overboard is −1.
///
/// ```
/// use game_theory::Limits;
/// use game_theory::games::{Pirates, VotingRule};
///
/// let pirates = Pirates::new(5, 100)?;
/// assert_eq!(pirates.split(&Limits::default())?.survivor_coins(), [98, 0, 1, 0, 1]);
///
/// let stricter = pirates.with_rule(VotingRule::majority());
/// assert_eq!(stricter.split(&Limits::default())?.survivor_coins(), [97, 0, 1, 0, 2]);
/// # Ok::<(), game_theory::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pirates {
    crew: usize,
    coins: u64,
    rule: VotingRule,
    is_peaceful: bool,
}

impl Pirates {
    /// A bloodthirsty `crew` with so many `coins`, where half of the votes pass a proposal.
    ///
    /// # Errors
    ///
    /// [`Invalid::NoPlayers`] for a crew of 0.
    pub fn new(crew: usize, coins: u64) -> Result<Self> {
        if crew == 0 {
            return Err(Invalid::NoPlayers.into());
        }
        Ok(Self { crew, coins, rule: VotingRule::half(), is_peaceful: false })
    }

    /// Sets the fraction of the votes that passes a proposal.
    #[must_use]
    pub fn with_rule(self, rule: VotingRule) -> Self {
        Self { rule, ..self }
    }

    /// Sets whether the pirates vote yes when they have nothing to gain by voting no. By default
    /// they are bloodthirsty, and vote no.
    #[must_use]
    pub fn peaceful(self, is_peaceful: bool) -> Self {
        Self { is_peaceful, ..self }
    }

    /// How many pirates there are at the start.
    pub fn crew(&self) -> usize {
        self.crew
    }

    /// How many coins they share.
    pub fn coins(&self) -> u64 {
        self.coins
    }

    /// Who goes overboard, how the others split the coins, and whether the tie-break matters.
    ///
    /// It is the one outcome that [`bargaining::solve`](crate::bargaining::solve) finds.
    ///
    /// ```
    /// use game_theory::{Limits, games::Pirates};
    ///
    /// let split = Pirates::new(500, 100)?.split(&Limits::default())?;
    /// assert_eq!(split.overboard(), 44);
    /// assert_eq!(split.survivor_coins()[0], 0);
    /// assert!(!split.is_unique());
    /// # Ok::<(), game_theory::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stopped`](crate::Error::Stopped) at a limit.
    ///
    /// # Cost
    ///
    /// Time in proportion to `crew × log(crew)` at most, for any rule and any number of coins.
    /// Under the usual rules it takes about 20 bytes a pirate, and the default limits allow 30
    /// million pirates. They allow 3 million under any rule.
    pub fn split(&self, limits: &Limits) -> Result<PirateSplit> {
        let meter = Meter::start(limits)?;
        meter.check_size("the crew", self.crew as u64)?;
        if self.is_peaceful { Ok(self.peaceful_split()) } else { classes::split(self, &meter) }
    }

    /// Peaceful pirates ask only what they would get anyway, so one pirate always holds all the
    /// coins. A captain who can spare one vote spares that pirate's, and takes them. Until a
    /// captain can, they stay with the most junior.
    fn peaceful_split(&self) -> PirateSplit {
        let can_spare_a_vote = self.rule.quota(self.crew) < self.crew;
        let mut coins = vec![0; self.crew];
        coins[if can_spare_a_vote { 0 } else { self.crew - 1 }] = self.coins;
        PirateSplit { overboard: 0, coins, is_unique: true }
    }
}

impl BargainingGame for Pirates {
    /// How many pirates are left.
    type State = usize;

    fn players(&self) -> usize {
        self.crew
    }

    fn start(&self) -> usize {
        self.crew
    }

    fn stage(&self, &left: &usize) -> Stage<usize> {
        if !(1..=self.crew).contains(&left) {
            return Stage::End(vec![Rational::ZERO; self.crew]);
        }
        let captain = self.crew - left;
        Offer::new(captain, self.coins, left - 1)
            .vote((captain..self.crew).rev(), self.rule.quota(left))
            .ties(Ties::ListedOrder)
            .unit(1)
            .rejection_cost(captain, 1)
            .into()
    }

    fn accepts_when_indifferent(&self, _: usize) -> bool {
        self.is_peaceful
    }
}

/// `5 bloodthirsty pirates, 100 coins, at least 1/2 of the votes to pass`.
impl fmt::Display for Pirates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pirate = if self.is_peaceful { "peaceful pirate" } else { "bloodthirsty pirate" };
        write!(f, "{}, {}, ", counted(self.crew as u64, pirate), counted(self.coins, "coin"))?;
        self.rule.fmt(f)?;
        f.write_str(" to pass")
    }
}

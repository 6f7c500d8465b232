//! The rules of one offer.

use super::players::Player;
use super::{check_pie, check_unit};
use crate::number::items_of;
use crate::{Invalid, Rational};

/// A stage in which one player may propose a split of a pie.
///
/// If the proposal passes, the game ends and each player's payoff is their share. No share is
/// negative. If it fails, or the proposer makes none, each player gets their *fallback*:
///
/// ```text
/// fallback = discount × payoff in the next state − rejection cost
/// ```
///
/// Players vote as if their own vote decided: yes to a share above their fallback, no to one
/// below it, and as [`accepts_when_indifferent`](super::BargainingGame::accepts_when_indifferent)
/// says to an equal one. So a player with a negative fallback votes yes for nothing. The
/// proposer buys the cheapest votes that pass the proposal and keeps the rest, unless the pie
/// cannot pay for them, or the rest is less than the proposer's own fallback.
///
/// By default every player must agree, and the pie divides without limit.
/// [`solve`](super::solve) checks the rules, and names the state in which they are wrong.
///
/// ```
/// use game_theory::bargaining::Offer;
///
/// // Player 0 splits 60 in coins of 5. It takes three of five votes, and player 4's consent.
/// let offer = Offer::new(0, 60, "next round").vote(0..5, 3).veto(4).unit(5);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[must_use]
pub struct Offer<S> {
    pub(super) proposer: usize,
    pub(super) pie: Rational,
    pub(super) if_rejected: S,
    /// `None` if everyone must agree.
    vote: Option<Vote>,
    vetoes: Vec<usize>,
    pub(super) unit: Option<Rational>,
    rejection_costs: Vec<(usize, Rational)>,
    pub(super) ties: Ties,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
struct Vote {
    voters: Vec<usize>,
    quota: usize,
}

/// Whose votes a proposer buys, when more are on sale at one price than are needed.
///
/// All players know the rule in advance, so it shapes their fallbacks in earlier stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Ties {
    /// They are drawn by lot, with equal chances. Shares are then expectations.
    #[default]
    Uniform,
    /// Those that come first in [`Offer::vote`].
    ListedOrder,
}

/// A player's part in deciding on an offer.
#[derive(Clone, Copy, Default)]
pub(super) struct Say {
    pub vote: bool,
    pub veto: bool,
}

impl Say {
    pub fn any(self) -> bool {
        self.vote || self.veto
    }
}

impl<S> Offer<S> {
    /// `proposer` may propose a split of `pie`, which is at least 0. Without an agreement, play
    /// goes on in the state `if_rejected`.
    pub fn new(proposer: usize, pie: impl Into<Rational>, if_rejected: S) -> Self {
        Self {
            proposer,
            pie: pie.into(),
            if_rejected,
            vote: None,
            vetoes: Vec::new(),
            unit: None,
            rejection_costs: Vec::new(),
            ties: Ties::default(),
        }
    }

    /// Only `voters` vote, and `quota` of their votes pass the proposal.
    ///
    /// The quota counts the proposer's own vote. A proposer who is not among the voters has none,
    /// and must buy the whole quota. A quota of 0 needs nobody's vote. It is an error to list a
    /// voter twice, or to ask for more votes than there are voters.
    pub fn vote(self, voters: impl IntoIterator<Item = usize>, quota: usize) -> Self {
        Self { vote: Some(Vote { voters: voters.into_iter().collect(), quota }), ..self }
    }

    /// No proposal passes without the consent of `player`. Call it once for each such player.
    ///
    /// Their consent counts towards the quota only if they are also a voter.
    pub fn veto(mut self, player: usize) -> Self {
        self.vetoes.push(player);
        self
    }

    /// The proposer pays the others in whole multiples of `coin`, which is above 0.
    ///
    /// If the pie is not such a multiple, the odd change stays with the proposer.
    pub fn unit(self, coin: impl Into<Rational>) -> Self {
        Self { unit: Some(coin.into()), ..self }
    }

    /// `player` loses `cost` if there is no agreement here, whoever is to blame.
    ///
    /// The cost is paid at once, so this stage does not discount it. Costs to one player add up.
    /// A negative cost is an income while the dispute lasts.
    pub fn rejection_cost(mut self, player: usize, cost: impl Into<Rational>) -> Self {
        self.rejection_costs.push((player, cost.into()));
        self
    }

    /// How the proposer chooses among equally cheap votes.
    pub fn ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// The same rules, with something else in place of the next state.
    pub(super) fn map<T>(self, replace: impl FnOnce(S) -> T) -> Offer<T> {
        let Self { proposer, pie, if_rejected, vote, vetoes, unit, rejection_costs, ties } = self;
        let if_rejected = replace(if_rejected);
        Offer { proposer, pie, if_rejected, vote, vetoes, unit, rejection_costs, ties }
    }

    /// Checks the rules, which every method below relies on.
    pub(super) fn checked(mut self, players: &[Player]) -> Result<Self, Invalid> {
        check_pie(&self.pie)?;
        self.unit.iter().try_for_each(check_unit)?;
        self.check_names(players.len())?;
        self.vote.iter().try_for_each(|vote| vote.check(players.len()))?;
        if self.unit.is_none() {
            self.check_prices_exist(players)?;
        }
        self.rejection_costs.sort_by_key(|&(player, _)| player);
        Ok(self)
    }

    fn check_names(&self, players: usize) -> Result<(), Invalid> {
        let voters = self.vote.iter().flat_map(|vote| &vote.voters);
        let payers = self.rejection_costs.iter().map(|(player, _)| player);
        let mut named =
            [&self.proposer].into_iter().chain(voters).chain(&self.vetoes).chain(payers);
        match named.find(|&&player| player >= players) {
            Some(&player) => Err(Invalid::unknown_player(player, players)),
            None => Ok(()),
        }
    }

    fn check_prices_exist(&self, players: &[Player]) -> Result<(), Invalid> {
        let says = self.says(players.len());
        let lacks_price = |&player: &usize| {
            player != self.proposer
                && says[player].any()
                && !players[player].accepts_when_indifferent
        };
        match (0..players.len()).find(lacks_price) {
            Some(player) => Err(Invalid::inconsistent(format!(
                "player {player} rejects when indifferent, so their vote has no least price \
                 unless the offer has a unit"
            ))),
            None => Ok(()),
        }
    }

    /// The voters, in their listed order.
    pub(super) fn voters(&self, players: usize) -> impl Iterator<Item = usize> {
        let (everyone, listed) = match &self.vote {
            Some(vote) => (0..0, &vote.voters[..]),
            None => (0..players, &[][..]),
        };
        everyone.chain(listed.iter().copied())
    }

    pub(super) fn quota(&self, players: usize) -> usize {
        self.vote.as_ref().map_or(players, |vote| vote.quota)
    }

    pub(super) fn says(&self, players: usize) -> Vec<Say> {
        let mut says = vec![Say::default(); players];
        self.voters(players).for_each(|voter| says[voter].vote = true);
        self.vetoes.iter().for_each(|&player| says[player].veto = true);
        says
    }

    pub(super) fn costs_to(&self, player: usize) -> impl Iterator<Item = &Rational> {
        let first = self.rejection_costs.partition_point(|&(payer, _)| payer < player);
        let own =
            self.rejection_costs[first..].iter().take_while(move |(payer, _)| *payer == player);
        own.map(|(_, cost)| cost)
    }

    /// The items that the rules keep on the heap.
    pub(super) fn items(&self) -> u64 {
        let names = self.vote.as_ref().map_or(0, |vote| vote.voters.capacity()) + self.vetoes.len();
        let costs = self.rejection_costs.iter().map(|(_, cost)| cost);
        let numbers = costs.chain(&self.unit).chain([&self.pie]);
        (names.div_ceil(2) + self.rejection_costs.capacity()) as u64 + items_of(numbers)
    }
}

impl Vote {
    fn check(&self, players: usize) -> Result<(), Invalid> {
        let mut listed = vec![false; players];
        let is_repeat = |&&voter: &&usize| std::mem::replace(&mut listed[voter], true);
        if let Some(voter) = self.voters.iter().find(is_repeat) {
            return Err(Invalid::inconsistent(format!(
                "player {voter} is listed twice as a voter"
            )));
        }
        let (quota, voters) = (self.quota, self.voters.len());
        if quota > voters {
            return Err(Invalid::ImpossibleQuota { quota, voters, state: None });
        }
        Ok(())
    }
}

//! The rules of one offer.

use super::numbers::{check_pie, check_unit};
use super::players::Player;
use super::terms::{Terms, Ties, Vote};
use super::voting::Coalitions;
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
#[must_use]
pub struct Offer<S> {
    pub(super) terms: Terms,
    pub(super) pie: Rational,
    pub(super) if_rejected: S,
    pub(super) unit: Option<Rational>,
}

impl<S> Offer<S> {
    /// `proposer` may propose a split of `pie`, which is at least 0. Without an agreement, play
    /// goes on in the state `if_rejected`.
    pub fn new(proposer: usize, pie: impl Into<Rational>, if_rejected: S) -> Self {
        Self { terms: Terms::new(proposer), pie: pie.into(), if_rejected, unit: None }
    }

    /// Only `voters` vote, and `quota` of their votes pass the proposal.
    ///
    /// The quota counts the proposer's own vote. A proposer who is not among the voters has none,
    /// and must buy the whole quota. A quota of 0 needs nobody's vote. It is an error to list a
    /// voter twice, or to ask for more votes than there are voters.
    ///
    /// An offer has one vote: this replaces any earlier call of `vote` or `vote_by`. For two
    /// chambers, join their rules with [`Coalitions::and`].
    pub fn vote(mut self, voters: impl IntoIterator<Item = usize>, quota: usize) -> Self {
        self.terms.vote = Vote::Quota { voters: voters.into_iter().collect(), quota };
        self
    }

    /// A proposal passes if those who back it win under `rule`.
    ///
    /// The proposer, the holders of a veto and all whose price is 0 count as a yes, and the proposer
    /// buys a cheapest set of the rest that wins. This replaces any earlier call of `vote` or
    /// `vote_by`.
    ///
    /// ```
    /// use game_theory::bargaining::{Coalitions, Offer};
    ///
    /// let seats = Coalitions::weighted([(0, 40), (1, 35), (2, 25)], 51);
    /// let offer = Offer::new(0, 1, "next round").vote_by(seats);
    /// ```
    pub fn vote_by(mut self, rule: Coalitions) -> Self {
        self.terms.vote = Vote::Coalitions(rule);
        self
    }

    /// No proposal passes without the consent of `player`. Call it once for each such player.
    ///
    /// Their consent counts towards the quota only if they are also a voter.
    pub fn veto(mut self, player: usize) -> Self {
        self.terms.vetoes.push(player);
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
        self.terms.rejection_costs.push((player, cost.into()));
        self
    }

    /// How the proposer chooses among equally cheap votes.
    pub fn ties(mut self, ties: Ties) -> Self {
        self.terms.ties = ties;
        self
    }

    /// The same rules, with something else in place of the next state.
    pub(super) fn map<T>(self, replace: impl FnOnce(S) -> T) -> Offer<T> {
        let Self { terms, pie, if_rejected, unit } = self;
        Offer { terms, pie, if_rejected: replace(if_rejected), unit }
    }

    pub(super) fn checked(mut self, players: &[Player]) -> Result<Self, Invalid> {
        check_pie(&self.pie)?;
        self.unit.iter().try_for_each(check_unit)?;
        self.terms.check(players.len())?;
        if self.unit.is_none() {
            self.check_prices_exist(players)?;
        }
        Ok(self)
    }

    fn check_prices_exist(&self, players: &[Player]) -> Result<(), Invalid> {
        let says = self.terms.says(players.len());
        let lacks_price = |&player: &usize| {
            player != self.terms.proposer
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

    /// The items that the rules keep on the heap.
    pub(super) fn items(&self) -> u64 {
        self.terms.items() + items_of(self.unit.iter().chain([&self.pie]))
    }
}

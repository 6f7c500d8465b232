//! The rules of a choice among listed deals.

use super::terms::{Terms, Ties, Vote};
use super::voting::Coalitions;
use crate::number::items_of;
use crate::{Invalid, Rational};

/// A stage in which one player may propose one deal from a list.
///
/// A deal is a payoff for each player, of any sign and any sum. So a menu suits what no split of a
/// pie describes: policies, wages, several issues at once, or envy.
///
/// Fallbacks and votes are as in an [`Offer`](super::Offer). Of the deals that would pass, the
/// proposer puts forward the one that is best for them, unless their fallback is better still.
/// [`Solution::selection_at`](super::Solution::selection_at) tells how it turns out.
///
/// ```
/// use game_theory::bargaining::{Menu, Stage};
///
/// // Three councillors would like a budget of 9, 5 and 1. The first sets the agenda.
/// let payoffs = |budget: i32| [9, 5, 1].map(|ideal: i32| -(ideal - budget).abs());
/// let stage: Stage<_> = Menu::new(0, (0..=10).map(payoffs), "last year's").vote(0..3, 2).into();
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[doc(alias = "agenda setter")]
#[must_use]
pub struct Menu<S> {
    pub(super) terms: Box<Terms>,
    pub(super) deals: Vec<Vec<Rational>>,
    pub(super) if_rejected: S,
}

impl<S> Menu<S> {
    /// `proposer` may propose one of `deals`, of which there is at least one. Without an agreement,
    /// play goes on in the state `if_rejected`. By default every player must agree.
    pub fn new(
        proposer: usize,
        deals: impl IntoIterator<Item: IntoIterator<Item: Into<Rational>>>,
        if_rejected: S,
    ) -> Self {
        let deals = deals.into_iter().map(|deal| deal.into_iter().map(Into::into).collect());
        Self { terms: Box::new(Terms::new(proposer)), deals: deals.collect(), if_rejected }
    }

    /// As [`Offer::vote`](super::Offer::vote). It replaces any earlier vote.
    pub fn vote(mut self, voters: impl IntoIterator<Item = usize>, quota: usize) -> Self {
        self.terms.vote = Vote::Quota { voters: voters.into_iter().collect(), quota };
        self
    }

    /// As [`Offer::vote_by`](super::Offer::vote_by). It replaces any earlier vote.
    pub fn vote_by(mut self, rule: Coalitions) -> Self {
        self.terms.vote = Vote::Coalitions(rule);
        self
    }

    /// As [`Offer::veto`](super::Offer::veto).
    pub fn veto(mut self, player: usize) -> Self {
        self.terms.vetoes.push(player);
        self
    }

    /// As [`Offer::rejection_cost`](super::Offer::rejection_cost).
    pub fn rejection_cost(mut self, player: usize, cost: impl Into<Rational>) -> Self {
        self.terms.rejection_costs.push((player, cost.into()));
        self
    }

    /// How the proposer chooses among passing deals that are equally good for them.
    pub fn ties(mut self, ties: Ties) -> Self {
        self.terms.ties = ties;
        self
    }

    /// The same rules, with something else in place of the next state.
    pub(super) fn map<T>(self, replace: impl FnOnce(S) -> T) -> Menu<T> {
        Menu { terms: self.terms, deals: self.deals, if_rejected: replace(self.if_rejected) }
    }

    pub(super) fn checked(mut self, players: usize) -> Result<Self, Invalid> {
        if self.deals.is_empty() {
            return Err(Invalid::inconsistent("the menu has no deals"));
        }
        if let Some(index) = self.deals.iter().position(|deal| deal.len() != players) {
            let what = format!("payoffs in deal {index}");
            return Err(Invalid::wrong_length(what, players, self.deals[index].len()));
        }
        self.terms.check(players)?;
        Ok(self)
    }

    /// The items that the rules keep on the heap.
    pub(super) fn items(&self) -> u64 {
        let deals: u64 = self.deals.iter().map(|deal| 3 + items_of(deal)).sum();
        deals + self.terms.items() + crate::limits::items_in::<Terms>()
    }
}

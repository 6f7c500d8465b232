//! The vote on any proposal.

use super::Deal;
use super::terms::Terms;
use crate::error::excerpt;
use crate::{Invalid, Rational, Result};

/// How the players vote on a proposal, from [`Deal::put_to_vote`].
///
/// It lists the players who have a vote or a veto, in increasing order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ballot {
    pub(super) passes: bool,
    pub(super) yes_voters: Vec<usize>,
    pub(super) no_voters: Vec<usize>,
}

impl Ballot {
    pub(super) fn count(terms: &Terms, players: usize, backs: impl Fn(usize) -> bool) -> Self {
        let says = terms.says(players);
        let (yes_voters, no_voters) =
            (0..players).filter(|&player| says[player].any()).partition(|&player| backs(player));
        Self { passes: terms.passes(players, backs), yes_voters, no_voters }
    }

    /// Whether the proposal has the votes that it needs, and nobody vetoes it.
    pub fn passes(&self) -> bool {
        self.passes
    }

    /// Who backs the proposal. A proposer with a vote or a veto always does.
    pub fn yes_voters(&self) -> &[usize] {
        &self.yes_voters
    }

    /// Who opposes it.
    pub fn no_voters(&self) -> &[usize] {
        &self.no_voters
    }
}

impl Deal {
    /// How the players would vote if the proposer offered `shares`, one for each player.
    ///
    /// The shares may leave some of the pie unused. They must be what is really paid: where there are
    /// [`tied_voters`](Self::tied_voters), the deal's own [`shares`](Self::shares) are averages over a
    /// lot, which buy none of those votes. Pay some of them their [`prices`](Self::prices) instead.
    ///
    /// ```
    /// use game_theory::{Limits, bargaining, games::Pirates};
    ///
    /// let solution = bargaining::solve(Pirates::new(5, 100)?, &Limits::default())?;
    /// let ballot = solution.deal_at(&5).unwrap().put_to_vote([98, 0, 0, 1, 1])?;
    ///
    /// // Pirate 3 would get that coin anyway, and would see the captain drown too.
    /// assert!(!ballot.passes());
    /// assert_eq!(ballot.no_voters(), [1, 2, 3]);
    /// # Ok::<(), game_theory::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Invalid::WrongLength`] unless there is one share for each player.
    /// [`Invalid::OutOfRange`] if a share is negative, if the shares add up to more than the pie,
    /// or if a payment to another player is not a multiple of the offer's unit.
    pub fn put_to_vote(&self, shares: impl IntoIterator<Item: Into<Rational>>) -> Result<Ballot> {
        let shares: Vec<Rational> = shares.into_iter().map(Into::into).collect();
        if shares.len() != self.players.len() {
            return Err(Invalid::wrong_length("shares", self.players.len(), shares.len()).into());
        }
        shares
            .iter()
            .enumerate()
            .try_for_each(|(player, share)| self.check_share(player, share))?;
        let sum: Rational = shares.iter().sum();
        if sum > *self.pie() {
            let allowed = format!("at most the pie of {}", excerpt(self.pie()));
            return Err(Invalid::out_of_range("the sum of the shares", sum, allowed).into());
        }
        Ok(self.count_votes(&shares))
    }

    fn check_share(&self, player: usize, share: &Rational) -> Result<(), Invalid> {
        let allowed = match &self.offer.unit {
            _ if share.is_negative() => "at least 0".to_owned(),
            Some(coin) if player != self.proposer() && !(share / coin).is_integer() => {
                let is_average = self.shares().is_some_and(|shares| shares[player] == *share);
                let advice =
                    ": the deal's share is an average over a lot, so offer their price or 0";
                format!("a multiple of {}{}", excerpt(coin), if is_average { advice } else { "" })
            }
            _ => return Ok(()),
        };
        Err(Invalid::out_of_range(format!("the share of player {player}"), share, allowed))
    }

    pub(super) fn count_votes(&self, shares: &[Rational]) -> Ballot {
        let prices = self.prices();
        let backs =
            |player: usize| prices[player].as_ref().is_none_or(|price| shares[player] >= *price);
        Ballot::count(&self.offer.terms, self.players.len(), backs)
    }
}

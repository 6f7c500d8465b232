//! The stored forms. Each keeps the rules beside the answer, and reading works the answer out
//! again, a state at a time, so a value that opens is right.

use std::hash::Hash;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::induction::Induction;
use super::node::Node;
use super::players::{Player, check_players};
use super::terms::{Terms, Ties, Vote};
use super::voting::{Coalitions, Diagrams};
use super::{Ballot, Deal, Menu, Offer, Selection, Solution, Stage};
use crate::limits::Meter;
use crate::stored::{ensure, stored_form, with_limits};
use crate::{Invalid, Rational, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Offer", deny_unknown_fields)]
struct SavedOffer<S> {
    proposer: usize,
    pie: Rational,
    if_rejected: S,
    vote: Option<SavedQuota>,
    vetoes: Vec<usize>,
    unit: Option<Rational>,
    rejection_costs: Vec<(usize, Rational)>,
    ties: SavedTies,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Vote", deny_unknown_fields)]
struct SavedQuota {
    voters: Vec<usize>,
    quota: usize,
}

/// A new field would break the formats that have no names, and a new variant does not. So a rule of
/// coalitions is kept here, in the offer's one enum.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Ties", rename_all = "snake_case", deny_unknown_fields)]
enum SavedTies {
    Uniform,
    ListedOrder,
    AmongCoalitions { rule: Coalitions, ties: Ties },
}

impl<S: Serialize> Serialize for Offer<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Terms { proposer, vote, vetoes, rejection_costs, ties } = self.terms.clone();
        let plain = match ties {
            Ties::Uniform => SavedTies::Uniform,
            Ties::ListedOrder => SavedTies::ListedOrder,
        };
        let (vote, ties) = match vote {
            Vote::Everyone => (None, plain),
            Vote::Quota { voters, quota } => (Some(SavedQuota { voters, quota }), plain),
            Vote::Coalitions(rule) => (None, SavedTies::AmongCoalitions { rule, ties }),
        };
        let (pie, if_rejected, unit) = (self.pie.clone(), &self.if_rejected, self.unit.clone());
        SavedOffer { proposer, pie, if_rejected, vote, vetoes, unit, rejection_costs, ties }
            .serialize(serializer)
    }
}

impl<'de, S: Deserialize<'de>> Deserialize<'de> for Offer<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedOffer { proposer, pie, if_rejected, vote, vetoes, unit, rejection_costs, ties } =
            SavedOffer::deserialize(deserializer)?;
        let vote = vote
            .map_or(Vote::Everyone, |SavedQuota { voters, quota }| Vote::Quota { voters, quota });
        let (vote, ties) = match (vote, ties) {
            (vote, SavedTies::Uniform) => (vote, Ties::Uniform),
            (vote, SavedTies::ListedOrder) => (vote, Ties::ListedOrder),
            (Vote::Everyone, SavedTies::AmongCoalitions { rule, ties }) => {
                (Vote::Coalitions(rule), ties)
            }
            _ => return Err(de::Error::custom("the offer has two votes")),
        };
        Ok(Self {
            terms: Terms { proposer, vote, vetoes, rejection_costs, ties },
            pie,
            if_rejected,
            unit,
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Solution")]
struct SavedSolution<S> {
    players: Vec<Player>,
    /// In the order of the backward induction. A stage names earlier states by their index.
    states: Vec<SavedState<S>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "State")]
struct SavedState<S> {
    state: S,
    stage: Stage<usize>,
    payoffs: Vec<Rational>,
}

impl<S: Serialize> Serialize for Solution<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let save = |(state, node): (_, &Node)| SavedState {
            state,
            stage: node.stage(),
            payoffs: node.payoffs().to_vec(),
        };
        let states = self.states().iter().zip(&self.nodes).map(save).collect();
        SavedSolution { players: self.players.to_vec(), states }.serialize(serializer)
    }
}

impl<'de, S: Deserialize<'de> + Eq + Hash> Deserialize<'de> for Solution<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedSolution::deserialize(deserializer)?;
        with_limits(|limits| saved.open(&Meter::start(limits)?)).map_err(de::Error::custom)
    }
}

impl<S: Eq + Hash> SavedSolution<S> {
    fn open(self, meter: &Meter) -> Result<Solution<S>> {
        check_players(&self.players)?;
        let mut induction = Induction::new(self.players, meter);
        let mut is_needed = vec![false; self.states.len()];
        for (index, SavedState { state, stage, payoffs }) in self.states.into_iter().enumerate() {
            let mut is_in_order = true;
            let stage = induction.evaluator.checked(stage)?.map(|next| {
                match is_needed[..index].get_mut(next) {
                    Some(is_needed) => *is_needed = true,
                    None => is_in_order = false,
                }
                next
            });
            ensure(is_in_order, "a stage leads to a state that is not listed before it")?;
            ensure(*induction.add(state, stage)? == payoffs, WRONG_PAYOFFS)?;
        }
        is_needed.pop();
        ensure(!is_needed.contains(&false), "the start does not lead to every state")?;
        induction.finish()
    }
}

stored_form! {
    #[serde(rename = "Deal")]
    Deal {
        players: Vec<Player> = |deal| deal.players.to_vec(),
        /// In place of the next state, it holds the payoffs there.
        offer: Offer<Vec<Rational>> = |deal| deal.offer.clone().map(|later| later.to_vec()),
        payoffs: Vec<Rational> = |deal| deal.payoffs.to_vec(),
    } => {
        check_next(&players, &offer.if_rejected)?;
        let offer = offer.checked(&players)?.map(Into::into);
        let deal = with_limits(|limits| {
            Self::settle(offer, players.into(), &mut Diagrams::default(), &Meter::start(limits)?)
        })?;
        ensure(deal.payoffs() == payoffs, WRONG_PAYOFFS)?;
        Ok(deal)
    }
}

stored_form! {
    #[serde(rename = "Selection", deny_unknown_fields)]
    Selection {
        players: Vec<Player> = |selection| selection.players.to_vec(),
        /// In place of the next state, it holds the payoffs there.
        menu: Menu<Vec<Rational>> = |selection| selection.menu.clone().map(|later| later.to_vec()),
        payoffs: Vec<Rational> = |selection| selection.payoffs.to_vec(),
    } => {
        check_next(&players, &menu.if_rejected)?;
        let menu = menu.checked(players.len())?.map(Into::into);
        let selection =
            with_limits(|limits| Self::settle(menu, players.into(), &Meter::start(limits)?))?;
        ensure(selection.payoffs() == payoffs, WRONG_PAYOFFS)?;
        Ok(selection)
    }
}

fn check_next(players: &[Player], later: &[Rational]) -> Result<(), Invalid> {
    check_players(players)?;
    if later.len() != players.len() {
        return Err(Invalid::wrong_length("payoffs", players.len(), later.len()));
    }
    Ok(())
}

stored_form! {
    #[serde(rename = "Ballot")]
    Ballot { passes: bool, yes_voters: Vec<usize>, no_voters: Vec<usize> } => {
        let is_increasing = |voters: &[usize]| voters.is_sorted_by(|a, b| a < b);
        ensure(is_increasing(&yes_voters) && is_increasing(&no_voters), "the voters are out of order")?;
        let votes_once = |voter| no_voters.binary_search(voter).is_err();
        ensure(yes_voters.iter().all(votes_once), "a player votes both ways")?;
        ensure(passes || !no_voters.is_empty(), "a proposal fails that nobody opposes")?;
        Ok(Self { passes, yes_voters, no_voters })
    }
}

const WRONG_PAYOFFS: &str = "the saved payoffs do not follow from the saved rules";

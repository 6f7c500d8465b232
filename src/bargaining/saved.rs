//! The stored forms. Each keeps the rules beside the answer, and reading works the answer out
//! again, a state at a time, so a value that opens is right.

use std::hash::Hash;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::induction::Induction;
use super::players::{Player, check_players};
use super::solution::Node;
use super::{Ballot, Deal, Offer, Solution, Stage};
use crate::limits::Meter;
use crate::stored::{ensure, stored_form, with_limits};
use crate::{Invalid, Rational, Result};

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
        let save = |(state, node): (_, &Node)| {
            let stage = match node {
                Node::End(payoffs) => Stage::End(payoffs.to_vec()),
                Node::Chance { branches, .. } => Stage::Chance(branches.clone()),
                Node::Offer { deal, if_rejected } => {
                    deal.offer.clone().map(|_| *if_rejected).into()
                }
            };
            SavedState { state, stage, payoffs: node.payoffs().to_vec() }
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
            let stage = induction.checked(stage)?.map(|next| {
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
        check_players(&players)?;
        let later = &offer.if_rejected;
        if later.len() != players.len() {
            return Err(Invalid::wrong_length("payoffs", players.len(), later.len()).into());
        }
let offer = offer.checked(&players)?.map(Into::into);
        let deal = with_limits(|limits| Self::settle(offer, players.into(), &Meter::start(limits)?))?;
        ensure(deal.payoffs() == payoffs, WRONG_PAYOFFS)?;
        Ok(deal)
    }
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

//! Backward induction (Zermelo, 1913; Kuhn, 1953): a state is solved after all that it leads to.

use std::hash::Hash;
use std::sync::Arc;

use super::deal::Payoffs;
use super::numbers::{Growth, account_for, metered_sum, try_metered};
use super::players::Player;
use super::solution::Node;
use super::{Deal, Offer, Resolution, Solution, Stage};
use crate::limits::Meter;
use crate::number::{check_distribution, items_of};
use crate::search::Interner;
use crate::{Invalid, Rational, Result};

/// The states solved so far.
pub(super) struct Induction<'a, S> {
    players: Arc<[Player]>,
    states: Interner<S>,
    nodes: Vec<Node>,
    meter: &'a Meter,
}

impl<'a, S: Eq + Hash> Induction<'a, S> {
    pub fn new(players: Vec<Player>, meter: &'a Meter) -> Self {
        Self { players: players.into(), states: Interner::new(), nodes: Vec::new(), meter }
    }

    /// The index that the next state will get.
    pub fn next_index(&self) -> usize {
        self.nodes.len()
    }

    /// Checks a stage, and drops the branches that chance never takes.
    pub fn checked<T>(&self, stage: Stage<T>) -> Result<Stage<T>> {
        let players = self.players.len();
        self.meter.tick(players)?;
        match stage {
            Stage::End(payoffs) if payoffs.len() != players => {
                Err(Invalid::wrong_length("payoffs", players, payoffs.len()).into())
            }
            Stage::End(_) => Ok(stage),
            Stage::Chance(mut branches) => {
                let chances = branches.iter().map(|(chance, _)| chance);
                check_distribution("branch", chances.clone(), metered_sum(chances, self.meter)?)?;
                branches.retain(|(chance, _)| chance.is_positive());
                Ok(Stage::Chance(branches))
            }
            Stage::Offer(offer) => Ok(Stage::Offer(offer.checked(&self.players)?)),
        }
    }

    /// Solves a new state, whose checked stage names earlier ones, and returns its payoffs.
    pub fn add(&mut self, state: S, stage: Stage<usize>) -> Result<&[Rational]> {
        let node = match stage {
            Stage::End(payoffs) => Node::End(payoffs.into()),
            Stage::Chance(branches) => {
                Node::Chance { payoffs: self.expected(&branches)?, branches }
            }
            Stage::Offer(offer) => self.settled(offer)?,
        };
        let index = self.next_index();
        if self.states.intern(state)? as usize != index {
            return Err(Invalid::inconsistent("two stages belong to equal states").into());
        }
        self.nodes.push(node);
        Ok(self.nodes[index].payoffs())
    }

    fn settled(&self, offer: Offer<usize>) -> Result<Node> {
        let if_rejected = offer.if_rejected;
        let offer = offer.map(|next| self.nodes[next].payoffs().clone());
        Ok(Node::Offer {
            deal: Deal::settle(offer, self.players.clone(), self.meter)?,
            if_rejected,
        })
    }

    fn expected(&self, branches: &[(Rational, usize)]) -> Result<Payoffs> {
        let expectations = (0..self.players.len()).map(|player| {
            let outcomes = branches
                .iter()
                .map(|(chance, next)| (chance, &self.nodes[*next].payoffs()[player]));
            expectation(outcomes, self.meter)
        });
        Ok(try_metered(expectations, self.meter)?.into())
    }

    /// Follows play forwards from the start, which is the state added last.
    pub fn finish(self) -> Result<Solution<S>> {
        let Self { players, states, nodes, meter } = self;
        let mut reach = vec![Rational::ZERO; nodes.len()];
        *reach.last_mut().ok_or(Invalid::Empty { what: "the list of states" })? = Rational::ONE;
        let items = nodes.iter().map(|node| items_of(node.payoffs().iter()) + 1).sum();
        let mut tally = Growth::new("the path of play", items, meter)?;
        // What each probability is counted for: its greatest length so far.
        let mut counted = vec![1; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            let here = reach[index].clone();
            let mut pass_on = |probability: Rational, next: usize| {
                reach[next] += probability;
                let items = reach[next].items().max(counted[next]);
                tally.add(items - std::mem::replace(&mut counted[next], items))?;
                account_for(&reach[next], meter)
            };
            match node {
                Node::Chance { branches, .. } if here.is_positive() => {
                    branches
                        .iter()
                        .try_for_each(|(chance, next)| pass_on(chance * &here, *next))?;
                }
                Node::Offer { deal, if_rejected } if deal.resolution() != Resolution::Agreed => {
                    pass_on(here, *if_rejected)?;
                }
                _ => {}
            }
        }
        Ok(Solution { players, states, nodes, reach })
    }
}

/// A player often gets the same on many branches in a row. Adding up their chances first spares
/// as many sums of payoffs, which are far longer.
fn expectation<'a>(
    outcomes: impl Iterator<Item = (&'a Rational, &'a Rational)>,
    meter: &Meter,
) -> Result<Rational> {
    let mut runs: Vec<(Rational, &Rational)> = Vec::new();
    for (chance, payoff) in outcomes {
        meter.tick(1)?;
        match runs.last_mut() {
            _ if payoff.is_zero() => {}
            Some((sum, same)) if *same == payoff => {
                *sum += chance;
                account_for(sum, meter)?;
            }
            _ => runs.push((chance.clone(), payoff)),
        }
    }
    metered_sum(runs.into_iter().map(|(chance, payoff)| chance * payoff), meter)
}

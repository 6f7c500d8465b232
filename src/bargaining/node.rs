//! One state, solved from the exact payoffs of those that it leads to.

use std::sync::Arc;

use super::deal::Payoffs;
use super::numbers::{account_for, metered_sum, try_metered};
use super::players::Player;
use super::voting::Diagrams;
use super::{BargainingGame, Deal, Resolution, Selection, Stage};
use crate::limits::Meter;
use crate::number::check_distribution;
use crate::{Error, Invalid, Rational, Result};

/// A solved state. It names other states by their index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Node {
    End(Payoffs),
    Chance { branches: Vec<(Rational, usize)>, payoffs: Payoffs },
    Offer { deal: Deal, if_rejected: usize },
    Choice { player: usize, options: Vec<usize>, taken: usize, payoffs: Payoffs },
    Menu { selection: Box<Selection>, if_rejected: usize },
}

impl Node {
    pub fn payoffs(&self) -> &Payoffs {
        match self {
            Self::End(payoffs) | Self::Chance { payoffs, .. } | Self::Choice { payoffs, .. } => {
                payoffs
            }
            Self::Offer { deal, .. } => &deal.payoffs,
            Self::Menu { selection, .. } => &selection.payoffs,
        }
    }

    pub fn deal(&self) -> Option<&Deal> {
        if let Self::Offer { deal, .. } = self { Some(deal) } else { None }
    }

    pub fn selection(&self) -> Option<&Selection> {
        if let Self::Menu { selection, .. } = self { Some(selection) } else { None }
    }

    /// Where best play goes on, unless it ends here or chance decides.
    pub fn sure_next(&self) -> Option<usize> {
        let (resolution, next) = match self {
            Self::End(_) | Self::Chance { .. } => return None,
            Self::Choice { options, taken, .. } => return Some(options[*taken]),
            Self::Offer { deal, if_rejected } => (deal.resolution(), if_rejected),
            Self::Menu { selection, if_rejected } => (selection.resolution(), if_rejected),
        };
        (resolution != Resolution::Agreed).then_some(*next)
    }

    /// The rules that were solved.
    #[cfg(feature = "serde")]
    pub fn stage(&self) -> Stage<usize> {
        match self {
            Self::End(payoffs) => Stage::End(payoffs.to_vec()),
            Self::Chance { branches, .. } => Stage::Chance(branches.clone()),
            Self::Offer { deal, if_rejected } => deal.offer.clone().map(|_| *if_rejected).into(),
            Self::Choice { player, options, .. } => {
                Stage::Choice { player: *player, options: options.clone() }
            }
            Self::Menu { selection, if_rejected } => {
                selection.menu.clone().map(|_| *if_rejected).into()
            }
        }
    }
}

/// Checks and solves the stages of one game.
pub(super) struct Evaluator<'a> {
    pub players: Arc<[Player]>,
    pub diagrams: Diagrams,
    pub meter: &'a Meter,
}

impl<'a> Evaluator<'a> {
    pub fn new(players: Vec<Player>, meter: &'a Meter) -> Self {
        Self { players: players.into(), diagrams: Diagrams::default(), meter }
    }

    /// The checked stage of `state`. An error names the state.
    pub fn stage_of<G: BargainingGame>(
        &self,
        game: &G,
        state: &G::State,
    ) -> Result<Stage<G::State>> {
        self.checked(game.stage(state)).map_err(|error| match error {
            Error::Invalid(invalid) => invalid.in_state(state).into(),
            other => other,
        })
    }

    /// Checks a stage, and drops the branches that chance never takes.
    pub fn checked<T>(&self, stage: Stage<T>) -> Result<Stage<T>> {
        let players = self.players.len();
        self.meter.tick(players)?;
        match stage {
            Stage::End(payoffs) if payoffs.len() != players => {
                Err(Invalid::wrong_length("payoffs", players, payoffs.len()).into())
            }
            Stage::Choice { player, .. } if player >= players => {
                Err(Invalid::unknown_player(player, players).into())
            }
            Stage::Choice { options, .. } if options.is_empty() => {
                Err(Invalid::inconsistent("the choice has no options").into())
            }
            Stage::End(_) | Stage::Choice { .. } => Ok(stage),
            Stage::Chance(mut branches) => {
                let chances = branches.iter().map(|(chance, _)| chance);
                check_distribution("branch", chances.clone(), metered_sum(chances, self.meter)?)?;
                branches.retain(|(chance, _)| chance.is_positive());
                Ok(Stage::Chance(branches))
            }
            Stage::Offer(offer) => Ok(offer.checked(&self.players)?.into()),
            Stage::Menu(menu) => Ok(menu.checked(players)?.into()),
        }
    }

    /// Solves a checked stage, given the payoffs of each state that it names.
    pub fn settle<'p>(
        &mut self,
        stage: Stage<usize>,
        payoffs_of: impl Fn(usize) -> &'p Payoffs,
    ) -> Result<Node> {
        let meter = self.meter;
        Ok(match stage {
            Stage::End(payoffs) => Node::End(payoffs.into()),
            Stage::Chance(branches) => {
                let expectations = (0..self.players.len()).map(|player| {
                    let outcomes =
                        branches.iter().map(|(chance, next)| (chance, &payoffs_of(*next)[player]));
                    expectation(outcomes, meter)
                });
                Node::Chance { payoffs: try_metered(expectations, meter)?.into(), branches }
            }
            Stage::Offer(offer) => {
                let if_rejected = offer.if_rejected;
                let offer = offer.map(|next| payoffs_of(next).clone());
                let deal = Deal::settle(offer, self.players.clone(), &mut self.diagrams, meter)?;
                Node::Offer { deal, if_rejected }
            }
            Stage::Choice { player, options } => {
                let gain = |option: usize| &payoffs_of(options[option])[player];
                let taken = (1..options.len()).try_fold(0, |best, option| {
                    meter.tick(gain(option).items() as usize)?;
                    Ok::<_, Error>(if gain(option) > gain(best) { option } else { best })
                })?;
                Node::Choice { player, payoffs: payoffs_of(options[taken]).clone(), options, taken }
            }
            Stage::Menu(menu) => {
                let if_rejected = menu.if_rejected;
                let menu = menu.map(|next| payoffs_of(next).clone());
                let selection = Box::new(Selection::settle(menu, self.players.clone(), meter)?);
                Node::Menu { selection, if_rejected }
            }
        })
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

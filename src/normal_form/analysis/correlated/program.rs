//! The mediator's linear program, which gains constraints as its answers break them.
//!
//! A lottery that is best under some of the constraints, and breaks none of the others, is best
//! under all.

use std::collections::BTreeSet;

use super::{CorrelatedEquilibrium, Welfare};
use crate::limits::Meter;
use crate::linear::{LinearProgram, Optimum};
use crate::normal_form::analysis::lottery::Lottery;
use crate::normal_form::{Mixed, NormalFormGame, Table};
use crate::{Limits, Rational, Result};

/// When the players agree to follow the mediator.
#[derive(Clone, Copy)]
pub(super) enum Promise {
    AfterHearing,
    BeforeHearing,
}

pub(super) fn best_lottery(
    game: &impl NormalFormGame,
    promise: Promise,
    welfare: &Welfare,
    limits: &Limits,
) -> Result<CorrelatedEquilibrium> {
    let meter = &Meter::start(limits)?;
    let table = Table::tabulate(game, meter)?;
    let all = vec![true; table.shape().profiles() as usize];
    let profiles = table.shape().marked_profiles(&all, meter)?;
    let mediator = Mediator { table, profiles, promise, meter };

    let objective = mediator.objective(welfare)?;
    let mut program = LinearProgram::maximize(objective).equal_to(vec![1; all.len()], 1);
    let mut rows = 2;
    loop {
        let Optimum::Optimal(best) = program.optimize(meter)? else {
            unreachable!("the lotteries are bounded, and any Nash equilibrium is feasible");
        };
        let chances = Mixed::from_checked(best.point().to_vec());
        let lottery = Lottery::new(&chances, meter)?;
        let temptations = mediator.temptations(&lottery)?;
        if temptations.is_empty() {
            return mediator.equilibrium(&chances, &lottery, best.value().clone());
        }
        rows += temptations.len() as u64;
        meter.check_size("the linear program", rows.saturating_mul(all.len() as u64))?;
        for deviation in temptations {
            meter.tick(all.len())?;
            program = program.at_most((0..all.len()).map(|at| mediator.gain(deviation, at)), 0);
        }
    }
}

struct Mediator<'a> {
    table: Table,
    /// The program has a variable for each.
    profiles: Vec<Vec<usize>>,
    promise: Promise,
    meter: &'a Meter,
}

/// A player plays `instead` when `told` one strategy, or whatever they are told.
#[derive(Clone, Copy)]
struct Deviation {
    player: usize,
    told: Option<usize>,
    instead: usize,
}

impl Mediator<'_> {
    fn objective(&self, welfare: &Welfare) -> Result<Vec<Rational>> {
        let weights = welfare.weights(self.table.players())?;
        let welfare_at = |profile: &Vec<usize>| {
            self.meter.tick(profile.len())?;
            let payoffs = self.table.payoffs(profile).into_iter().flatten();
            Ok(payoffs.zip(&weights).map(|(payoff, weight)| payoff * weight).sum())
        };
        self.profiles.iter().map(welfare_at).collect()
    }

    /// What the deviation gains when the mediator draws the profile at `place`.
    fn gain(&self, Deviation { player, told, instead }: Deviation, place: usize) -> Rational {
        let profile = &self.profiles[place];
        if told.is_some_and(|told| told != profile[player]) {
            return Rational::ZERO;
        }
        let mut deviant = profile.clone();
        deviant[player] = instead;
        self.table.payoff(player, &deviant) - self.table.payoff(player, profile)
    }

    /// The deviations that gain under `lottery`.
    fn temptations(&self, lottery: &Lottery) -> Result<Vec<Deviation>> {
        let mut temptations = Vec::new();
        for player in 0..self.table.players() {
            for told in self.messages(player, lottery) {
                for instead in 0..self.table.strategies(player) {
                    let deviation = Deviation { player, told, instead };
                    let gain = lottery.weigh(|place| self.gain(deviation, place), self.meter)?;
                    if gain.is_positive() {
                        temptations.push(deviation);
                    }
                }
            }
        }
        Ok(temptations)
    }

    /// What `player` may know when deciding to deviate.
    fn messages(&self, player: usize, lottery: &Lottery) -> BTreeSet<Option<usize>> {
        let message = |&place: &usize| match self.promise {
            Promise::AfterHearing => Some(self.profiles[place][player]),
            Promise::BeforeHearing => None,
        };
        lottery.support().iter().map(message).collect()
    }

    fn equilibrium(
        &self,
        chances: &Mixed,
        lottery: &Lottery,
        welfare: Rational,
    ) -> Result<CorrelatedEquilibrium> {
        let expected = |player| {
            let payoff = |place: usize| self.table.payoff(player, &self.profiles[place]);
            Ok(lottery.weigh(payoff, self.meter)? / lottery.total())
        };
        let drawn = || lottery.support().iter();
        Ok(CorrelatedEquilibrium {
            profiles: drawn().map(|&place| self.profiles[place].clone()).collect(),
            probabilities: Mixed::from_checked(drawn().map(|&at| chances[at].clone()).collect()),
            payoffs: (0..self.table.players()).map(expected).collect::<Result<_>>()?,
            welfare,
        })
    }
}

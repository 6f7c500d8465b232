//! The linear program for correlated equilibria (Aumann, 1974) and coarse ones (Moulin and Vial,
//! 1978), by constraint generation.
//!
//! A lottery that is best under some of the constraints, and violates none of the others, is best
//! under all. So the program starts with none, and gains those that its answers violate. Once these
//! trials have cost a fair part of what the whole program would, it takes all the rest at once.

use std::collections::BTreeSet;

use super::{CorrelatedEquilibrium, Welfare};
use crate::limits::Meter;
use crate::linear::{LinearProgram, Optimum};
use crate::normal_form::expectation::Lottery;
use crate::normal_form::{Mixed, NormalFormGame, Table};
use crate::{Limits, Rational, Result};

/// Whether a player may deviate after hearing the mediator, or only before.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Correlated,
    Coarse,
}

pub(super) fn best_lottery(
    game: &impl NormalFormGame,
    kind: Kind,
    welfare: &Welfare,
    limits: &Limits,
) -> Result<CorrelatedEquilibrium> {
    let meter = &Meter::start(limits)?;
    let table = Table::tabulate(game, meter)?;
    let all = vec![true; table.shape().profiles() as usize];
    let profiles = table.shape().marked_profiles(&all, meter)?;
    let mediator = Mediator { table, profiles, kind, meter };
    let welfares = mediator.welfares(welfare)?;
    let ideal = welfares.iter().max().cloned().unwrap_or_default();
    let shortfalls: Vec<_> = welfares.iter().map(|welfare| &ideal - welfare).collect();

    let (mut constraints, mut rows_solved) = (Vec::new(), 0);
    loop {
        let (chances, shortfall) = mediator.least_shortfall(&shortfalls, &constraints)?;
        let lottery = Lottery::new(&chances, meter)?;
        let violated = mediator.violated(&lottery)?;
        if violated.is_empty() {
            return mediator.equilibrium(&chances, &lottery, ideal - shortfall);
        }
        constraints.extend(violated);
        rows_solved += constraints.len() as u64;
        let rows = mediator.most_deviations();
        if rows_solved > rows / 2 && mediator.check_rows(rows).is_ok() {
            constraints = mediator.deviations(0..all.len()).collect();
        }
    }
}

struct Mediator<'a> {
    table: Table,
    /// The program has a variable for each.
    profiles: Vec<Vec<usize>>,
    kind: Kind,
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
    fn welfares(&self, welfare: &Welfare) -> Result<Vec<Rational>> {
        let weights = welfare.weights(self.table.players())?;
        let welfare_at = |profile: &Vec<usize>| {
            self.meter.tick(profile.len())?;
            let payoffs = self.table.payoffs_at(profile).into_iter().flatten();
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

    /// The lottery that falls least short of the ideal under these `constraints`.
    ///
    /// With costs that are not negative and "at least 1" for the sum, the dual simplex method can
    /// start at once, and never meets the primal's many ties at zero. The sum is still 1 at every
    /// vertex, since no other constraint has a bound but 0.
    fn least_shortfall(
        &self,
        shortfalls: &[Rational],
        constraints: &[Deviation],
    ) -> Result<(Mixed, Rational)> {
        self.check_rows(constraints.len() as u64)?;
        let places = 0..self.profiles.len();
        let mut program = LinearProgram::minimize(shortfalls).at_least(vec![1; places.len()], 1);
        for &deviation in constraints {
            self.meter.tick(places.len())?;
            program = program.at_most(places.clone().map(|place| self.gain(deviation, place)), 0);
        }
        let Optimum::Optimal(best) = program.optimize(self.meter)? else {
            unreachable!("no cost is negative, and any Nash equilibrium is feasible");
        };
        Ok((Mixed::from_checked(best.point().to_vec()), best.value().clone()))
    }

    /// Solving a program copies it, so each entry counts twice.
    fn check_rows(&self, rows: u64) -> Result<()> {
        let items = rows.saturating_mul(2 * self.profiles.len() as u64);
        self.meter.check_size("the linear program", items)
    }

    /// The deviations that gain under `lottery`.
    fn violated(&self, lottery: &Lottery) -> Result<Vec<Deviation>> {
        let mut violated = Vec::new();
        for deviation in self.deviations(lottery.support().iter().copied()) {
            if lottery.expectation(|place| self.gain(deviation, place), self.meter)?.is_positive() {
                violated.push(deviation);
            }
        }
        Ok(violated)
    }

    /// Every deviation that is open to a player when the mediator draws among these profiles.
    fn deviations(
        &self,
        places: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = Deviation> {
        (0..self.table.players()).flat_map(move |player| {
            let told = |place: usize| match self.kind {
                Kind::Correlated => Some(self.profiles[place][player]),
                Kind::Coarse => None,
            };
            BTreeSet::from_iter(places.clone().map(told)).into_iter().flat_map(move |told| {
                let others = (0..self.table.strategies(player)).filter(move |&s| Some(s) != told);
                others.map(move |instead| Deviation { player, told, instead })
            })
        })
    }

    /// How many deviations the whole game has.
    fn most_deviations(&self) -> u64 {
        let of_player = |&strategies: &usize| match self.kind {
            Kind::Correlated => (strategies as u64).saturating_mul(strategies as u64 - 1),
            Kind::Coarse => strategies as u64,
        };
        self.table.shape().strategies().iter().map(of_player).fold(0, u64::saturating_add)
    }

    fn equilibrium(
        &self,
        chances: &Mixed,
        lottery: &Lottery,
        welfare: Rational,
    ) -> Result<CorrelatedEquilibrium> {
        let expected = |player| {
            let payoff = |place: usize| self.table.payoff(player, &self.profiles[place]);
            Ok(lottery.expectation(payoff, self.meter)? / lottery.total())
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

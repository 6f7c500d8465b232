//! Pareto optima, as the maxima of a set of vectors (Kung, Luccio and Preparata, 1975).
//!
//! Outcomes are swept in an order in which none can be beaten by a later one.

use std::collections::{BTreeMap, BinaryHeap};

use crate::limits::{Meter, items_in};
use crate::normal_form::{NormalFormGame, Table};
#[cfg(doc)]
use crate::{Error, Invalid};
use crate::{Limits, Rational, Result};

/// All the Pareto-optimal profiles, in dictionary order.
///
/// A profile is Pareto-optimal if no other profile pays someone more and nobody less. Profiles
/// with equal payoffs are all listed. Lotteries over profiles are not considered.
///
/// ```
/// use game_theory::{Limits, games, normal_form::pareto_optima};
///
/// // Every profile but the equilibrium, in which both confess.
/// let optima = pareto_optima(games::prisoners_dilemma(), &Limits::default())?;
/// assert_eq!(optima, [[0, 0], [0, 1], [1, 0]]);
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Invalid::NoPlayers`], [`Invalid::NoStrategies`], or [`Error::Stopped`] at a limit.
///
/// # Cost
///
/// It writes out the table. For *n* profiles of up to three players it takes *n* log *n* steps,
/// so millions are fine. With more players, each profile is also compared with the optima that
/// have a higher total payoff.
#[doc(alias = "Pareto efficient", alias = "Pareto frontier")]
pub fn pareto_optima(game: impl NormalFormGame, limits: &Limits) -> Result<Vec<Vec<usize>>> {
    let meter = Meter::start(limits)?;
    let table = Table::tabulate(&game, &meter)?;
    let shape = table.shape();
    let items = shape.payoffs() + shape.profiles() * items_in::<(Rational, Outcome, usize)>();
    meter.check_size("the sorted payoffs", items)?;
    let mut outcomes = Vec::with_capacity(shape.profiles() as usize);
    shape.for_each_profile(|profile| {
        outcomes.extend(table.payoffs_at(profile));
        meter.tick(profile.len())
    })?;
    let optimal = match shape.players() {
        ..=3 => sweep_staircase(&outcomes, &meter)?,
        _ => sweep_totals(&outcomes, &meter)?,
    };
    shape.marked_profiles(&optimal, &meter)
}

/// Every player's payoff at one profile.
type Outcome<'a> = &'a [Rational];

/// In falling order of the first payoff, an outcome is beaten just if an earlier one is as good in
/// the other two. The best pairs so far form a staircase, on which one search settles that.
fn sweep_staircase(outcomes: &[Outcome], meter: &Meter) -> Result<Vec<bool>> {
    let mut stairs = BTreeMap::<Rational, Rational>::new();
    let is_optimal = |_: &Rational, outcome: Outcome| {
        let [x, y] = [1, 2].map(|player| outcome.get(player).cloned().unwrap_or_default());
        if stairs.range(&x..).next().is_some_and(|(_, height)| *height >= y) {
            return Ok(false);
        }
        while let Some((step, _)) = stairs.range(..&x).next_back().filter(|step| *step.1 <= y) {
            stairs.remove(&step.clone());
        }
        stairs.insert(x, y);
        Ok(true)
    };
    sweep(outcomes, |outcome| outcome[0].clone(), is_optimal, meter)
}

/// Only an outcome with a higher total can beat another, and if one does, an optimal one does.
fn sweep_totals(outcomes: &[Outcome], meter: &Meter) -> Result<Vec<bool>> {
    let mut optima: Vec<(Rational, Outcome)> = Vec::new();
    let is_optimal = |total: &Rational, outcome| {
        let higher = optima.partition_point(|(other, _)| other > total);
        for (_, other) in &optima[..higher] {
            meter.tick(total.items() as usize)?;
            if other.iter().zip(outcome).all(|(theirs, ours): (_, &Rational)| theirs >= ours) {
                return Ok(false);
            }
        }
        optima.push((total.clone(), outcome));
        Ok(true)
    };
    sweep(outcomes, |outcome| outcome.iter().sum(), is_optimal, meter)
}

/// Judges each distinct outcome once, in falling order of `key` and then of the payoffs.
///
/// A heap, unlike a sort, can be stopped part of the way.
fn sweep<'a>(
    outcomes: &[Outcome<'a>],
    key: impl Fn(Outcome) -> Rational,
    mut is_optimal: impl FnMut(&Rational, Outcome<'a>) -> Result<bool>,
    meter: &Meter,
) -> Result<Vec<bool>> {
    const WORK_PER_POP: usize = 32;
    let mut heap = BinaryHeap::with_capacity(outcomes.len());
    for (index, &outcome) in outcomes.iter().enumerate() {
        meter.tick(outcome.len())?;
        heap.push((key(outcome), outcome, index));
    }
    let mut optimal = vec![false; outcomes.len()];
    let mut last = None;
    while let Some((key, outcome, index)) = heap.pop() {
        meter.tick(WORK_PER_POP * key.items() as usize)?;
        optimal[index] = match last.replace(index) {
            Some(last) if outcomes[last] == outcome => optimal[last],
            _ => is_optimal(&key, outcome)?,
        };
    }
    Ok(optimal)
}

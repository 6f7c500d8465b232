//! The totals of a race, and the steps between them.

use std::collections::HashSet;

use super::SumRaceGame;
use crate::{Invalid, Result};

/// The totals from 0 to a target, and distinct steps in the order in which they were listed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub target: u64,
    pub steps: Vec<i64>,
}

impl Board {
    pub fn new(steps: impl IntoIterator<Item = i64>, target: u64) -> Self {
        let mut seen = HashSet::new();
        Self { target, steps: steps.into_iter().filter(|&step| seen.insert(step)).collect() }
    }

    pub fn of(race: &impl SumRaceGame) -> Self {
        Self::new(race.steps(), race.target())
    }

    pub fn check_steps(&self) -> Result<()> {
        if self.steps.is_empty() {
            Err(Invalid::NoSteps.into())
        } else if self.steps.contains(&0) {
            Err(Invalid::ZeroStep.into())
        } else {
            Ok(())
        }
    }

    pub fn check_total(&self, total: u64) -> Result<()> {
        if total > self.target {
            return Err(Invalid::OffTheBoard { total, target: self.target }.into());
        }
        Ok(())
    }

    /// The total after `step`, if the race is still on and the step stays on the board.
    #[inline]
    pub fn after(&self, total: u64, step: i64) -> Option<u64> {
        total.checked_add_signed(step).filter(|&next| total < self.target && next <= self.target)
    }

    /// Each step that stays on the board, with the total after it.
    #[inline]
    pub fn moves(&self, total: u64) -> impl Iterator<Item = (i64, u64)> {
        self.steps.iter().filter_map(move |&step| Some((step, self.after(total, step)?)))
    }
}

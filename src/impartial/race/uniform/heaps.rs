//! A race whose steps all go one way, as a subtraction game. Its *heap* is the distance to the
//! target if the steps add, and the total itself if they subtract.

use super::UniformRace;
use crate::impartial::heaps::{Period, Subtraction};
use crate::impartial::{Grundy, Outcome, from_race, grundy_values};
use crate::limits::Meter;
use crate::{Limits, Result, Unsupported};

impl UniformRace {
    /// Refuses to do `what` if the steps go both ways.
    pub fn subtraction(&self, what: &'static str) -> Result<Subtraction> {
        let steps = &self.board.steps;
        let up = steps.iter().find(|&&step| step > 0);
        if let (Some(up), Some(down)) = (up, steps.iter().find(|&&step| step < 0)) {
            let found = format!("the race has the steps {up} and {down}");
            let needs = "steps that all go one way";
            return Err(Unsupported::Requirement { what, needs, found }.into());
        }
        Ok(Subtraction::new(steps.iter().map(|step| step.unsigned_abs())))
    }

    pub(super) fn climbs(&self) -> bool {
        self.board.steps[0] > 0
    }

    /// Turns a total into its heap, and a heap into its total.
    fn mirrored(&self, total: u64) -> u64 {
        if self.climbs() { self.board.target - total } else { total }
    }

    /// The outcome for a player who faces the heap 0.
    fn empty_heap(&self) -> Outcome {
        if self.climbs() { self.at_target() } else { self.when_stuck() }
    }

    pub fn outcome_period(&self, limits: &Limits) -> Result<Period<Outcome>> {
        self.subtraction("a period")?.outcomes(
            self.empty_heap(),
            self.when_stuck(),
            &Meter::start(limits)?,
        )
    }

    pub fn lost_totals(&self, limits: &Limits) -> Result<Vec<u64>> {
        let (game, target) = (self.subtraction("the sieve")?, self.board.target);
        let meter = Meter::start(limits)?;
        let mut lost = game.lost_heaps(target, self.empty_heap(), self.when_stuck(), &meter)?;
        if self.climbs() {
            lost.reverse();
            lost.iter_mut().for_each(|heap| *heap = self.mirrored(*heap));
        } else {
            // Play ends at the target, which is no heap.
            lost.pop_if(|total| *total == target);
            lost.extend((self.at_target() == Outcome::Loss).then_some(target));
        }
        Ok(lost)
    }

    /// Needs normal play at every heap, whether or not play from some start can reach it.
    pub fn grundy_period(&self, limits: &Limits) -> Result<Period<u64>> {
        let game = self.subtraction("a period")?;
        let position = if self.empty_heap() != Outcome::Loss {
            "the heap 0"
        } else if !self.stuck_loses && !game.never_sticks() {
            "the heap 1"
        } else {
            return game.grundy_values(u64::MAX, &Meter::start(limits)?);
        };
        Err(Unsupported::NotNormalPlay { position: position.to_owned() }.into())
    }

    pub fn grundy_value(&self, total: u64, limits: &Limits) -> Result<Grundy> {
        self.board.check_total(total)?;
        let Some(game) = self.subtraction("a period").ok().filter(|_| total < self.board.target)
        else {
            return Ok(grundy_values(from_race(self), total, limits)?.value());
        };
        let (heap, meter) = (self.mirrored(total), Meter::start(limits)?);
        let game = game.up_to(heap);
        if let Some(end) = game.abnormal_end(heap, self.empty_heap(), self.when_stuck(), &meter)? {
            let position = self.mirrored(end).to_string();
            return Err(Unsupported::NotNormalPlay { position }.into());
        }
        Ok((*game.grundy_values(heap, &meter)?.value_at(heap)).into())
    }
}

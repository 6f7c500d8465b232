//! The sieve for the lost heaps of a subtraction game (Golomb 1966).
//!
//! Each lost heap marks as won all the heaps that move to it. A heap that is reached with no mark
//! has no winning move. Few heaps are lost where the amounts are many, so few do any work.

use super::Subtraction;
use crate::Result;
use crate::impartial::Outcome;
use crate::limits::{Meter, filled};

const WHAT: &str = "the sieve";

impl Subtraction {
    /// The lost heaps up to `last`, given the outcomes of the empty heap and of any other with no move.
    pub fn lost_heaps(
        &self,
        last: u64,
        empty: Outcome,
        stuck: Outcome,
        meter: &Meter,
    ) -> Result<Vec<u64>> {
        let words = last / 64 + 1;
        let mut tally = meter.hold(WHAT, words)?;
        let (mut won, mut drawn) =
            (filled(0u64, words as usize, WHAT)?, filled(0u64, words as usize, WHAT)?);
        let has = |set: &[u64], heap: usize| set[heap / 64] >> (heap % 64) & 1 == 1;
        let (mut lost, mut has_draws) = (Vec::new(), false);
        for heap in 0..=last as usize {
            meter.tick(1)?;
            if has(&won, heap) {
                continue;
            }
            let outcome = if self.options(heap).next().is_none() {
                if heap == 0 { empty } else { stuck }
            } else if has_draws
                && let Some(tried) = self.options(heap).position(|left| has(&drawn, left))
            {
                meter.tick(tried)?;
                Outcome::Draw
            } else {
                Outcome::Loss
            };
            if outcome == Outcome::Draw {
                drawn[heap / 64] |= 1 << (heap % 64);
                has_draws = true;
            } else if outcome == Outcome::Loss {
                let fitting = self.amounts.partition_point(|&amount| amount <= last - heap as u64);
                meter.tick(self.amounts.len())?;
                for &amount in &self.amounts[..fitting] {
                    let source = heap + amount as usize;
                    won[source / 64] |= 1 << (source % 64);
                }
                // Two heaps make an item.
                tally.add(lost.len() as u64 % 2)?;
                lost.push(heap as u64);
            }
        }
        Ok(lost)
    }
}

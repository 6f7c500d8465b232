//! Verdicts of a race whose steps all go one way, for any target, by arithmetic periodicity.
//!
//! Outcomes end up repeating, and plies end up growing by a fixed *slope* with each period. The
//! slope may differ from one heap of the period to the next.

use num_integer::Integer;

use super::UniformRace;
use crate::Result;
use crate::impartial::heaps::{Subtraction, fingerprints};
use crate::impartial::retrograde::Cell;
use crate::impartial::{Outcome, Verdict};
use crate::limits::Meter;

/// Heaps are counted in units of the steps' gcd.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OneWay {
    unit: u64,
    climbs: bool,
    /// For the totals from which the steps lead to the target.
    live: Verdicts,
    /// For the totals from which they do not.
    dead: Verdicts,
}

impl OneWay {
    pub fn new(race: &UniformRace, game: Subtraction, meter: &Meter) -> Result<Self> {
        let mut game = game.up_to(race.board.target);
        let unit = game.amounts.iter().fold(0, |unit, amount| amount.gcd(&unit)).max(1);
        game.amounts.iter_mut().for_each(|amount| *amount /= unit);
        let verdicts = |is_needed: bool, empty: Outcome| {
            let last = if is_needed { race.board.target / unit } else { 0 };
            Verdicts::new(&game, empty, race.when_stuck(), last, meter)
        };
        let live = verdicts(race.climbs(), race.at_target())?;
        let dead = verdicts(!race.climbs() || unit > 1, race.when_stuck())?;
        Ok(Self { unit, climbs: race.climbs(), live, dead })
    }

    pub fn verdict(&self, total: u64, target: u64) -> Verdict {
        let heap = if self.climbs || total == target { target - total } else { total };
        let is_live = total == target || (self.climbs && heap.is_multiple_of(self.unit));
        (if is_live { &self.live } else { &self.dead }).get(heap / self.unit)
    }
}

/// The verdicts of the first heaps, and a proven period unless those are all that is needed.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Verdicts {
    cells: Vec<Cell>,
    period: usize,
}

impl Verdicts {
    fn new(
        game: &Subtraction,
        empty: Outcome,
        stuck: Outcome,
        last: u64,
        meter: &Meter,
    ) -> Result<Self> {
        let next = |below: &[Cell]| {
            let options = game.options(below.len()).map(|heap| below[heap].verdict());
            let best = options.min_by_key(|left| left.worth()).map(Verdict::one_ply_earlier);
            Cell::new(best.unwrap_or(Verdict::new(if below.is_empty() { empty } else { stuck }, 0)))
        };
        let (cells, period) =
            game.tabulate(next, |cells| find_period(game, cells, meter), last, meter)?;
        Ok(Self { cells, period: period.unwrap_or(0) })
    }

    fn get(&self, heap: u64) -> Verdict {
        let known = self.cells.len() as u64;
        if heap < known {
            return self.cells[heap as usize].verdict();
        }
        let (periods, offset) = (heap - known).div_rem(&(self.period as u64));
        let like = self.cells.len() - self.period + offset as usize;
        let verdict = self.cells[like].verdict();
        let growth =
            slope(&self.cells, like - self.period, self.period) * (i128::from(periods) + 1);
        Verdict::new(verdict.outcome(), verdict.plies().unwrap_or(0) + growth as u64)
    }
}

/// How much longer the game lasts from one period above `heap`.
fn slope(cells: &[Cell], heap: usize, period: usize) -> i128 {
    let plies = |heap: usize| i128::from(cells[heap].verdict().plies().unwrap_or(0));
    plies(heap + period) - plies(heap)
}

/// Tries each period at which the last window and two earlier ones seem to be evenly spaced.
fn find_period(game: &Subtraction, cells: &[Cell], meter: &Meter) -> Result<Option<usize>> {
    let prints = fingerprints(cells, game.window(), Cell::code);
    let latest = prints.clone().next().unwrap_or(0);
    for (period, (middle, first)) in prints.clone().zip(prints.step_by(2)).enumerate().skip(1) {
        meter.tick(1)?;
        if latest.wrapping_add(first) == middle.wrapping_mul(2)
            && is_proven(game, cells, period, meter)?
        {
            return Ok(Some(period));
        }
    }
    Ok(None)
}

/// Whether the last two periods of `cells`, and the window before them, go on for ever.
///
/// Suppose that each heap keeps its outcome and its slope. The window supports that if it has the
/// same slopes one period later. A later heap supports it if no rival move will ever overtake its
/// best one: no winning move has a lower slope, or, in a loss, no move has a higher one. Then the
/// supposition holds for all heaps, by induction.
fn is_proven(game: &Subtraction, cells: &[Cell], period: usize, meter: &Meter) -> Result<bool> {
    let outcome = |heap: usize| cells[heap].verdict().outcome();
    let slope = |heap| slope(cells, heap, period);
    let start = cells.len() - 2 * period;
    let keeps_its_best_move = |heap| {
        game.options(heap).all(|option| match (outcome(heap), outcome(option)) {
            (Outcome::Win, Outcome::Loss) => slope(option) >= slope(heap),
            (Outcome::Loss, _) => slope(option) <= slope(heap),
            _ => true,
        })
    };
    for heap in (start - game.window()..start + period).rev() {
        meter.tick(1 + game.amounts.len())?;
        let supports = if heap < start {
            slope(heap) == slope(heap + period)
        } else {
            keeps_its_best_move(heap)
        };
        if !supports || outcome(heap) != outcome(heap + period) {
            return Ok(false);
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    /// Fingerprints hide most false periods from the proof, so here it is shown every one.
    #[test]
    fn the_proof_accepts_only_periods_that_last() {
        let meter = Meter::start(&Limits::new()).unwrap();
        let mut proofs = 0;
        for set in 1..256 {
            let amounts = (1..=8).filter(|amount| set >> (amount - 1) & 1 == 1).collect();
            let game = Subtraction { amounts };
            for stuck in [Outcome::Loss, Outcome::Draw] {
                let truth = Verdicts::new(&game, Outcome::Loss, stuck, 1000, &meter).unwrap();
                let cells: Vec<_> = (0..60).map(|heap| Cell::new(truth.get(heap))).collect();
                for known in game.window()..cells.len() {
                    for period in 1..=(known - game.window()) / 2 {
                        if is_proven(&game, &cells[..known], period, &meter).unwrap() {
                            let claim = Verdicts { cells: cells[..known].to_vec(), period };
                            assert!(
                                (known as u64..150).all(|heap| claim.get(heap) == truth.get(heap))
                            );
                            proofs += 1;
                        }
                    }
                }
            }
        }
        assert!(proofs > 1000);
    }

    #[test]
    fn the_proof_sees_a_rival_move_that_will_overtake() {
        use Outcome::{Draw, Loss, Win};
        let meter = Meter::start(&Limits::new()).unwrap();
        let game = Subtraction { amounts: vec![1] };
        let is_proven_for = |lines: [(Outcome, u64); 3]| {
            let period =
                |k| lines.map(|(outcome, slope)| Cell::new(Verdict::new(outcome, slope * k)));
            is_proven(&game, &[0, 1, 2].map(period).concat(), 3, &meter).unwrap()
        };
        assert!(is_proven_for([(Draw, 0), (Loss, 4), (Win, 4)]));
        assert!(!is_proven_for([(Draw, 0), (Loss, 2), (Win, 4)]));
        assert!(is_proven_for([(Draw, 0), (Win, 4), (Loss, 4)]));
        assert!(!is_proven_for([(Draw, 0), (Win, 4), (Loss, 2)]));
    }
}

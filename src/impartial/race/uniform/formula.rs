//! The race with one step up and one step down, in closed form. `docs/race-formula.md` has the
//! theorem, whose cases are numbered here, and its proof.

use num_integer::Integer;

use crate::impartial::{Outcome, Verdict};

/// Add `up` or subtract `down`, from 0 to `target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TwoSteps {
    pub up: u64,
    pub down: u64,
    pub target: u64,
}

impl TwoSteps {
    pub fn verdict(&self, total: u64, stuck_loses: bool) -> Verdict {
        match self.reduced(total).plies(stuck_loses).map(narrowed) {
            Some(plies) if plies.is_odd() => Verdict::new(Outcome::Win, plies),
            Some(plies) => Verdict::new(Outcome::Loss, plies),
            None => Verdict::DRAW,
        }
    }

    /// The fewest moves from `total` to the target, if both players want to get there.
    pub fn fewest_plies(&self, total: u64) -> Option<u64> {
        self.reduced(total).fewest_plies().map(narrowed)
    }

    /// The least number of additions that, with some subtractions, make the target.
    pub fn fewest_additions(&self) -> Option<u128> {
        let Reduced { up, down, distance, is_live, .. } = self.reduced(0);
        let residue = divide_modulo(distance, up, down);
        is_live.then(|| first_at_least(distance.div_ceil(up), residue, down))
    }

    fn reduced(&self, total: u64) -> Reduced {
        let unit = self.up.gcd(&self.down);
        let (distance, offset) = (self.target - total).div_rem(&unit);
        Reduced {
            up: (self.up / unit).into(),
            down: (self.down / unit).into(),
            distance: distance.into(),
            span: ((self.target - offset) / unit).into(),
            is_live: offset == 0,
        }
    }
}

/// Neither a best game nor a shortest one repeats a total, so its plies are at most the target.
fn narrowed(plies: u128) -> u64 {
    plies as u64
}

/// A position, among the totals that the steps can reach from it, in units of their gcd.
/// Every field, and `up + down`, is below 2^64, so a product of two fits.
#[derive(Clone, Copy)]
struct Reduced {
    up: u128,
    down: u128,
    /// From here to the highest of those totals.
    distance: u128,
    /// From the lowest of them to the highest.
    span: u128,
    /// Whether the highest is the target.
    is_live: bool,
}

impl Reduced {
    /// The length of the best game, which the player to move wins if it is odd.
    fn plies(self, stuck_loses: bool) -> Option<u128> {
        let Self { up, down, distance, span, is_live } = self;
        if is_live && distance == 0 {
            Some(0)
        } else if self.is_narrow() {
            // Case 1.
            self.fewest_plies().or_else(|| stuck_loses.then(|| self.plies_until_stuck()))
        } else if !is_live {
            // Case 2.
            None
        } else if span < up + down + up.min(down) {
            // Case 3.
            Some(self.clock())
        } else if up <= down {
            // Case 4.
            (distance == up).then_some(1)
        } else if up - down == 1 {
            // Case 5.
            let is_drawn = distance >= 2 * up && span >= 2 * (up + down);
            (!is_drawn).then(|| self.length(self.surplus_when_steps_differ_by_one()))
        } else {
            // Case 6.
            Some(self.length(self.surplus()))
        }
    }

    fn surplus_when_steps_differ_by_one(self) -> i128 {
        if self.distance < self.up {
            0
        } else if self.can_subtract() {
            -1
        } else {
            -2
        }
    }

    /// The subtractions of the best game, less its additions.
    fn surplus(self) -> i128 {
        let Self { up, down, distance, .. } = self;
        let gain = up - down;
        if distance >= up && distance % gain == up % gain {
            -1
        } else if !self.can_subtract() && distance % gain == 2 * up % gain {
            -2
        } else {
            divide_modulo(gain - distance % gain, down, gain) as i128
        }
    }

    /// The plies of any game that reaches the target with this surplus.
    fn length(self, surplus: i128) -> u128 {
        let Self { up, down, distance, .. } = self;
        (2 * distance as i128 + (up + down) as i128 * surplus) as u128 / (up - down)
    }

    fn fewest_plies(self) -> Option<u128> {
        if !self.is_live {
            None
        } else if self.distance == 0 {
            Some(0)
        } else if self.is_narrow() {
            Some(self.clock()).filter(|&clock| clock <= self.plies_until_stuck())
        } else {
            Some(first_at_least(self.distance.div_ceil(self.up), self.clock(), self.up + self.down))
        }
    }

    fn can_subtract(self) -> bool {
        self.distance + self.down <= self.span
    }

    /// Whether some total has no move.
    fn is_narrow(self) -> bool {
        self.span + 1 < self.up + self.down
    }

    /// The first ply at which the distance is a multiple of `up + down`, whatever is played.
    fn clock(self) -> u128 {
        let cycle = self.up + self.down;
        first_at_least(1, divide_modulo(self.distance, self.up, cycle), cycle)
    }

    /// On a narrow board, each move adds `down` to the distance, modulo `up + down`.
    fn plies_until_stuck(self) -> u128 {
        let Self { up, down, distance, span, .. } = self;
        first_multiple_within(down, up + down, span + 1 - distance, up + down - 1 - distance) - 1
    }
}

/// `dividend / divisor` modulo `modulus`, which is coprime to the divisor.
fn divide_modulo(dividend: u128, divisor: u128, modulus: u128) -> u128 {
    let inverse = (divisor as i128).extended_gcd(&(modulus as i128)).x.rem_euclid(modulus as i128);
    dividend % modulus * inverse as u128 % modulus
}

/// The least number from `floor` on that is congruent to `residue`.
fn first_at_least(floor: u128, residue: u128, modulus: u128) -> u128 {
    floor + (residue % modulus + modulus - floor % modulus) % modulus
}

/// The least `t` with `low <= t * step % modulus <= high`, where `0 < low <= high < modulus` and
/// the step is coprime to the modulus.
///
/// If the first lap jumps the interval, the number of laps answers the same question modulo
/// `step`. That is Euclid's descent, which is under 100 calls deep for 64-bit numbers.
fn first_multiple_within(step: u128, modulus: u128, low: u128, high: u128) -> u128 {
    let laps = if low.next_multiple_of(step) <= high {
        0
    } else {
        first_multiple_within(modulus % step, step, step - high % step, step - low % step)
    };
    (low + laps * modulus).div_ceil(step)
}

//! The double description method (Motzkin, Raiffa, Thompson and Thrall, 1953).
//!
//! It keeps the extreme rays of a cone, and cuts the cone by one inequality at a time. A ray stands
//! for a vertex however many bases that has, so ties cost nothing. The cone of a polytope is
//! `{(x, t) ≥ 0 : Σ x[i] × payoffs[i][j] ≤ t for each reply j}`.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::super::polytope::Polytope;
use crate::Result;
use crate::limits::Meter;
use crate::linear::pivot::fraction_free::{next_minor, work_per_minor};
use crate::number::gcd;

#[derive(Debug)]
pub(super) struct DoubleDescription {
    pub rays: Vec<Ray>,
    /// The labels of the replies that have yet to cut the cone.
    pending: Vec<usize>,
    dimension: usize,
}

#[derive(Debug)]
pub(super) struct Ray {
    /// The variable of each label, with no common factor. A reply that has cut the cone gets 0.
    pub values: Vec<BigInt>,
    /// A bit for each label that is tight and not pending, and after them one for `t = 0`.
    pub tight: Vec<u64>,
}

impl Ray {
    pub fn is_tight(&self, label: usize) -> bool {
        self.tight[label / 64] >> (label % 64) & 1 == 1
    }

    fn set_tight(&mut self, label: usize) {
        self.tight[label / 64] |= 1 << (label % 64);
    }

    pub fn items(&self) -> u64 {
        self.values.iter().map(|value| 2 + value.bits() / 128).sum()
    }

    /// The ray where `label` is zero, between one where it is positive and one where it is negative.
    fn between(inside: &Self, outside: &Self, label: usize, tight: Vec<u64>) -> Self {
        let (above, below) = (&inside.values[label], &outside.values[label]);
        let value = |(ours, theirs): (&BigInt, &BigInt)| match (ours.is_zero(), theirs.is_zero()) {
            (true, true) => BigInt::ZERO,
            _ => next_minor([above, theirs], [below, ours], &BigInt::ONE),
        };
        let mut values: Vec<_> = inside.values.iter().zip(&outside.values).map(value).collect();
        let mut factor = BigInt::ZERO;
        for value in values.iter().filter(|value| !value.is_zero()) {
            factor = gcd(&factor, value);
            if factor.is_one() {
                return Self { values, tight };
            }
        }
        values.iter_mut().filter(|value| !value.is_zero()).for_each(|value| *value /= &factor);
        Self { values, tight }
    }
}

impl DoubleDescription {
    /// The cone before any reply has cut it.
    pub fn of(polytope: &Polytope, meter: &Meter) -> Result<Self> {
        let (strategies, replies) = (polytope.strategy_labels(), polytope.reply_labels());
        let labels = strategies.len() + replies.len();
        let slacks = |column: Vec<BigInt>| column.into_iter().map(|entry| -entry).collect();
        let columns = polytope.in_integers(meter)?.1.into_iter().map(slacks);
        let axes = strategies.clone().chain([labels]);
        let ray = |(axis, slacks): (usize, Vec<BigInt>)| {
            let mut values = vec![BigInt::ZERO; labels + 1];
            values[axis] = BigInt::ONE;
            values.splice(replies.clone(), slacks);
            let mut ray = Ray { values, tight: vec![0; labels / 64 + 1] };
            axes.clone().filter(|&other| other != axis).for_each(|other| ray.set_tight(other));
            ray
        };
        let columns = columns.chain([vec![BigInt::ONE; replies.len()]]);
        let rays: Vec<_> = axes.clone().zip(columns).map(ray).collect();
        Ok(Self { dimension: rays.len(), rays, pending: replies.collect() })
    }

    /// Whether the rays are now the vertices of the polytope.
    pub fn is_done(&self) -> bool {
        self.pending.is_empty()
    }

    /// Cuts by the reply that removes the most rays. Returns `false`, with the cone spoilt,
    /// if the rays would take more than `most_items`.
    pub fn cut(&mut self, most_items: u64, meter: &Meter) -> Result<bool> {
        meter.tick(self.pending.len() * self.rays.len())?;
        let removed =
            |label: usize| self.rays.iter().filter(|ray| ray.values[label].is_negative()).count();
        let deepest = (0..self.pending.len()).max_by_key(|&at| removed(self.pending[at]));
        let label = self.pending.swap_remove(deepest.expect("the cone is not done"));

        let (mut new, mut common) = (Vec::new(), Vec::new());
        let mut items: u64 = self.rays.iter().map(Ray::items).sum();
        for outside in self.rays.iter().filter(|ray| ray.values[label].is_negative()) {
            meter.tick(self.rays.len() * outside.tight.len())?;
            for inside in self.rays.iter().filter(|ray| ray.values[label].is_positive()) {
                common.clear();
                common.extend(inside.tight.iter().zip(&outside.tight).map(|(a, b)| a & b));
                let count: u32 = common.iter().map(|word| word.count_ones()).sum();
                if count as usize + 2 < self.dimension {
                    continue;
                }
                // Two rays are adjacent just if no third is tight wherever both are.
                meter.tick(self.rays.len())?;
                let shares = |ray: &&Ray| common.iter().zip(&ray.tight).all(|(a, b)| a & !b == 0);
                if self.rays.iter().filter(shares).nth(2).is_none() {
                    meter
                        .tick(inside.values.len() * work_per_minor(inside.values[label].bits()))?;
                    let ray = Ray::between(inside, outside, label, common.clone());
                    items += ray.items();
                    if items > most_items || meter.check_size("the vertices", items).is_err() {
                        return Ok(false);
                    }
                    new.push(ray);
                }
            }
        }
        self.rays.retain(|ray| !ray.values[label].is_negative());
        self.rays.append(&mut new);
        for ray in &mut self.rays {
            if std::mem::take(&mut ray.values[label]).is_zero() {
                ray.set_tight(label);
            }
        }
        Ok(true)
    }
}

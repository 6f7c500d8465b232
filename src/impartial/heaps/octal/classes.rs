//! The sparse space of an octal game (Berlekamp, Conway and Guy 1982).
//!
//! A value is *common* at a heap if an odd number of its masked bits are set, and *rare* if not. A
//! heap is as its own value is. The class is linear, so a split reaches a common value only if
//! exactly one of its two heaps is rare. That holds for any mask: a good one only makes rare heaps few.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Classes {
    /// A mask on [`Self::key`].
    mask: usize,
    /// The parity of the takes that split. If they have both, the mask leaves bit 0 alone.
    take_parity: usize,
}

impl Classes {
    /// Every value is rare.
    pub const NONE: Self = Self { mask: 0, take_parity: 0 };

    /// The classes that leave the fewest of these heaps rare, and how many those are. Every value
    /// is below `width`, a power of two.
    pub fn best(values: &[u16], width: usize, splitting_takes: &[usize]) -> (Self, usize) {
        let take_parity = splitting_takes.first().map_or(0, |take| take % 2);
        let classes = |mask| Self { mask, take_parity };
        let mut surplus = vec![0i64; 2 * width];
        for (heap, &value) in values.iter().enumerate() {
            surplus[classes(0).key(heap, value.into())] += 1;
        }
        walsh_hadamard(&mut surplus);
        let may_read_parity = splitting_takes.iter().all(|take| take % 2 == take_parity);
        let masks = (0..2 * width).filter(|mask| may_read_parity || mask % 2 == 0);
        let mask = masks.min_by_key(|&mask| surplus[mask]).unwrap_or(0);
        (classes(mask), (values.len() as i64 + surplus[mask]) as usize / 2)
    }

    /// The value, and below it the parity of what is left of the heap after a take that splits. The
    /// keys of the two heaps of a split add up, by exclusive or, to the key of what it reaches.
    #[inline]
    fn key(self, heap: usize, value: usize) -> usize {
        value << 1 | (heap ^ self.take_parity) & 1
    }

    #[inline]
    pub fn is_rare(self, heap: usize, value: usize) -> bool {
        (self.key(heap, value) & self.mask).count_ones().is_multiple_of(2)
    }
}

/// Turns the count of each key into, for each mask, the rare keys less the common ones.
fn walsh_hadamard(counts: &mut [i64]) {
    for bit in 0..counts.len().ilog2() {
        for pairs in counts.chunks_exact_mut(2 << bit) {
            let (low, high) = pairs.split_at_mut(1 << bit);
            for (low, high) in low.iter_mut().zip(high) {
                (*low, *high) = (*low + *high, *low - *high);
            }
        }
    }
}

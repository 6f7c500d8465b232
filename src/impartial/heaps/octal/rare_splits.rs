//! The values that are reached by the splits of some chosen heaps. All the rare heaps are chosen, so
//! these include every common value that any split reaches.

use super::marks::{Chosen, LANES, Marker, Words};
use crate::Result;
use crate::limits::{Meter, filled};

const WHAT: &str = "the splits of the latest heaps";

#[derive(Default)]
pub(super) struct RareSplits {
    /// The chosen heaps that are marked for a whole block at once.
    far: Vec<Chosen>,
    /// Those that are marked for each total: they are smaller than a block, or new within this one.
    near: Vec<Chosen>,
    lane: usize,
    block: Vec<Words>,
    marker: Marker,
    /// The finished marks of the latest totals, in a ring of `depth` rows.
    recent: Vec<u32>,
    depth: usize,
    halves_must_differ: bool,
}

impl RareSplits {
    pub fn new(largest_take: usize, halves_must_differ: bool) -> Self {
        let depth = (largest_take + 1).next_power_of_two();
        Self { depth, halves_must_differ, ..Self::default() }
    }

    /// Starts afresh with the heaps that are `rare`. Only the values below `32 * words` are marked.
    pub fn reset(
        &mut self,
        values: &[u16],
        rare: impl Fn(usize) -> bool,
        words: usize,
        meter: &Meter,
    ) -> Result<()> {
        meter.check_bytes(WHAT, 4 * self.depth as u64 * words as u64)?;
        (self.far, self.near, self.lane) = (Vec::new(), Vec::new(), 0);
        self.recent = filled(0, self.depth * words, WHAT)?;
        self.block.resize(words, [0; LANES]);
        for heap in 1..values.len() {
            if heap + self.depth > values.len() {
                self.mark(&values[..heap], meter)?;
            }
            if rare(heap) {
                self.choose(heap, values[heap]);
            }
        }
        Ok(())
    }

    pub fn choose(&mut self, heap: usize, value: u16) {
        self.near.push(Chosen { size: heap as u32, value });
    }

    pub fn is_chosen(&self, heap: usize) -> bool {
        self.near.iter().chain(&self.far).any(|chosen| chosen.size as usize == heap)
    }

    /// Marks the splits of the next total, whose smaller heaps have these `values`.
    #[inline]
    pub fn mark(&mut self, values: &[u16], meter: &Meter) -> Result<()> {
        let (total, words) = (values.len(), self.block.len());
        if self.lane == 0 {
            self.far.extend(self.near.extract_if(.., |heap| heap.size as usize >= LANES));
            meter.tick(LANES * (self.far.len() + words))?;
            self.marker.mark(&mut self.block, &self.far, values);
        }
        let row = &mut self.recent[(total & (self.depth - 1)) * words..][..words];
        row.iter_mut().zip(&self.block).for_each(|(bits, words)| *bits = words[self.lane % LANES]);
        for heap in &self.near {
            let value = usize::from(values[total - heap.size as usize] ^ heap.value);
            if let Some(bits) = row.get_mut(value / 32) {
                *bits |= 1 << (value % 32);
            }
        }
        if self.halves_must_differ && total.is_multiple_of(2) {
            // Equal halves may have marked the value 0. It is rare here, so it can do without.
            row[0] &= !1;
        }
        self.lane = (self.lane + 1) % LANES;
        Ok(())
    }

    /// The marks of the 32 values from `32 * word`, after any of `takes` from `heap`.
    #[inline]
    pub fn reached(&self, heap: usize, takes: &[usize], word: usize) -> u32 {
        // A take larger than the heap finds a row that is still blank.
        let rows = takes.iter().map(|&take| heap.wrapping_sub(take) & (self.depth - 1));
        rows.fold(0, |all, row| all | self.recent[row * self.block.len() + word])
    }
}

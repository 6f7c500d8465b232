//! The inner loop: the values that the splits of some heaps reach, for a block of totals at once.

use std::hint::black_box;

use multiversion::multiversion;

/// The totals in a block.
pub(super) const LANES: usize = 8;

/// For each total of a block, a bit for each of 32 values.
pub(super) type Words = [u32; LANES];

/// A byte for every `u16`, so that no index needs a check. The rest keeps rows in different sets of
/// the cache.
type Row = [u8; (1 << 16) + 576];

/// A heap whose splits are marked.
#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pub size: u32,
    pub value: u16,
}

impl Chosen {
    /// The values of the other heaps of its splits. It must be no smaller than a block, so that they
    /// are known.
    #[inline(always)]
    fn others<'a>(&self, values: &'a [u16]) -> &'a [u16] {
        &values[values.len() - self.size as usize..][..LANES]
    }
}

/// Scratch space for large values.
#[derive(Default)]
pub(super) struct Marker(Vec<Row>);

impl Marker {
    /// Sets `reached` for the next block of totals, whose smaller heaps have these `values`. Values
    /// beyond its length are left out.
    #[inline]
    pub fn mark(&mut self, reached: &mut [Words], heaps: &[Chosen], values: &[u16]) {
        match reached.len() {
            1 => by_shifts::<1>(reached, heaps, values),
            2 => by_shifts::<2>(reached, heaps, values),
            3 | 4 => by_shifts::<4>(reached, heaps, values),
            5 | 6 => by_shifts::<6>(reached, heaps, values),
            7..=10 => by_shifts::<10>(reached, heaps, values),
            11 | 12 => by_shifts::<12>(reached, heaps, values),
            // By now a split is cheaper to store as a byte than to shift into each word.
            _ => self.by_stores(reached, heaps, values),
        }
    }

    fn by_stores(&mut self, reached: &mut [Words], heaps: &[Chosen], values: &[u16]) {
        if self.0.is_empty() {
            self.0 = vec![[0; _]; LANES];
        }
        let rows = &mut self.0[..LANES];
        for heap in heaps {
            for (row, other) in rows.iter_mut().zip(heap.others(values)) {
                row[usize::from(other ^ heap.value)] = 1;
            }
        }
        for (lane, row) in rows.iter_mut().enumerate() {
            for (words, bytes) in reached.iter_mut().zip(row.as_chunks().0) {
                words[lane] = bits_of(bytes, 0);
            }
            row[..(32 * reached.len()).next_power_of_two()].fill(0);
        }
    }
}

#[multiversion(targets = "simd")]
fn by_shifts<const WORDS: usize>(reached: &mut [Words], heaps: &[Chosen], values: &[u16]) {
    // Hidden, or the compiler may put the words side by side in a vector, and not the totals.
    let firsts: [Words; WORDS] = black_box(std::array::from_fn(|word| [32 * word as u32; LANES]));
    let mut all = [[0; LANES]; WORDS];
    for heap in heaps {
        let others = heap.others(values);
        let sums: Words =
            std::array::from_fn(|lane| u32::from(others[lane]) ^ u32::from(heap.value));
        for (words, firsts) in all.iter_mut().zip(&firsts) {
            for lane in 0..LANES {
                words[lane] |= 1u32.unbounded_shl(sums[lane] ^ firsts[lane]);
            }
        }
    }
    reached.copy_from_slice(&all[..reached.len()]);
}

/// The bit at `place` of each of the `bytes`, side by side.
#[inline]
pub(super) fn bits_of(bytes: &[u8; 32], place: usize) -> u32 {
    // The product carries the lowest bit of byte k to bit 56 + k.
    let gather = |bytes| {
        (u64::from_le_bytes(bytes) >> place & 0x0101_0101_0101_0101)
            .wrapping_mul(0x0102_0408_1020_4080)
    };
    u32::from_le_bytes(std::array::from_fn(|byte| (gather(bytes.as_chunks().0[byte]) >> 56) as u8))
}

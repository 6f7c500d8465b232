//! A scan of all the splits of a heap for one value.

use multiversion::multiversion;

use crate::Result;
use crate::limits::Meter;

/// The splits that are scanned at a time.
pub(super) const STRETCH: usize = 1024;

/// The smaller and the larger heap of a split that reaches `value`, after one of `takes` from the
/// next heap. The heaps before it have these `values`.
pub(super) fn find_split(
    values: &[u16],
    takes: &[usize],
    halves_must_differ: bool,
    value: u16,
    meter: &Meter,
) -> Result<Option<[usize; 2]>> {
    const PREFERRED: usize = 4;
    let stretches = values.len() / 2 / STRETCH + 1;
    // A witness from the first stretch is dearer to keep, so that stretch waits a little.
    for stretch in (1..stretches.min(PREFERRED)).chain([0]).chain(PREFERRED..stretches) {
        for rest in takes.iter().filter_map(|&take| values.len().checked_sub(take)) {
            let half = rest.saturating_sub(halves_must_differ.into()) / 2;
            let (first, end) =
                ((stretch * STRETCH).max(1), ((stretch + 1) * STRETCH).min(half + 1));
            meter.tick(1 + end.saturating_sub(first) / 16)?;
            if first < end
                && let Some(index) =
                    scan(&values[first..end], &values[rest + 1 - end..=rest - first], value)
            {
                return Ok(Some([first + index, rest - first - index]));
            }
        }
    }
    Ok(None)
}

/// The first index at which `smaller`, and `larger` read backwards, add up to `value`.
#[multiversion(targets = "simd")]
fn scan(smaller: &[u16], larger: &[u16], value: u16) -> Option<usize> {
    /// How many pairs, in whole chunks, come before the first chunk that has the value.
    #[inline(always)]
    fn misses<const CHUNK: usize>(smaller: &[u16], larger: &[u16], value: u16) -> usize {
        let mut count = 0;
        let larger = larger.as_rchunks::<CHUNK>().1.iter().rev();
        for (smaller, larger) in smaller.as_chunks::<CHUNK>().0.iter().zip(larger) {
            let mut least = u16::MAX;
            for index in 0..CHUNK {
                least = least.min(smaller[index] ^ larger[CHUNK - 1 - index] ^ value);
            }
            if least == 0 {
                break;
            }
            count += CHUNK;
        }
        count
    }
    let length = larger.len();
    let start = misses::<256>(smaller, larger, value);
    let start = start + misses::<32>(&smaller[start..], &larger[..length - start], value);
    (start..length).find(|&index| smaller[index] ^ larger[length - 1 - index] == value)
}

//! The one way to count memory.

use crate::{Result, Stopped};

pub(crate) const BYTES_PER_ITEM: u64 = 16;

/// The items that one `T` counts for against the size limit.
pub(crate) const fn items_in<T>() -> u64 {
    let items = (size_of::<T>() as u64).div_ceil(BYTES_PER_ITEM);
    if items == 0 { 1 } else { items }
}

/// The running size of one structure, held to [`Limits::max_size`](crate::Limits::max_size).
/// [`Meter::hold`](super::Meter::hold) starts one.
#[derive(Debug)]
pub(crate) struct Tally {
    what: &'static str,
    items: u64,
    limit: u64,
}

impl Tally {
    #[inline]
    pub(super) fn new(what: &'static str, max_size: u64) -> Self {
        // No allocation can pass `isize::MAX` bytes, whatever the caller allows.
        Self { what, items: 0, limit: max_size.min(isize::MAX as u64 / (4 * BYTES_PER_ITEM)) }
    }

    /// Counts `items` more, and refuses them if that is over the limit. Call it before allocating.
    #[inline]
    pub fn add(&mut self, items: u64) -> Result<()> {
        self.items = self.items.saturating_add(items);
        let Self { what, items: needed, limit } = *self;
        if needed > limit {
            return Err(Stopped::TooLarge { what, needed, limit }.into());
        }
        Ok(())
    }
}

/// Makes room for `more` entries, or fails where a `Vec` that grows would abort the process.
#[inline]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize, what: &'static str) -> Result<()> {
    let bytes = (more as u64).saturating_mul(size_of::<T>() as u64);
    list.try_reserve(more).map_err(|_| Stopped::OutOfMemory { what, bytes }.into())
}

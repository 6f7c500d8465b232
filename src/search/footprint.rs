//! How much memory a search holds.

use std::hash::{Hash, Hasher};

use crate::limits::{BYTES_PER_ITEM, Meter};
use crate::{Result, Stopped};

/// What an allocation costs beyond its contents: a header, rounding, and a pointer to it.
const BYTES_PER_ALLOCATION: u64 = 24;

/// Refuses to hold so many `bytes` if that is over the size limit.
#[inline]
pub(crate) fn check_bytes(meter: &Meter, what: &'static str, bytes: u64) -> Result<()> {
    meter.check_size(what, bytes.div_ceil(BYTES_PER_ITEM))
}

/// Refuses more things than a kernel's 32-bit numbers can count, whatever the caller allows.
#[inline]
pub(crate) fn check_count(what: &'static str, needed: u64, limit: u64) -> Result<()> {
    if needed > limit {
        return Err(Stopped::TooLarge { what, needed, limit }.into());
    }
    Ok(())
}

/// Estimates the bytes that `state` owns on the heap. A hash reads all that tells one state from
/// another, so its input measures a type of which we know nothing else.
#[inline]
pub(super) fn heap_bytes<S: Hash>(state: &S) -> u64 {
    if !std::mem::needs_drop::<S>() {
        return 0;
    }
    let mut scales = Scales(0);
    state.hash(&mut scales);
    scales.finish()
}

struct Scales(u64);

macro_rules! weigh_integers {
    ($($write:ident: $Integer:ty),*) => {$(
        #[inline]
        fn $write(&mut self, _: $Integer) {
            self.0 += size_of::<$Integer>() as u64;
        }
    )*};
}

impl Hasher for Scales {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn write(&mut self, slice: &[u8]) {
        self.0 += slice.len() as u64 + BYTES_PER_ALLOCATION;
    }

    // The signed forms call these.
    weigh_integers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64);
    weigh_integers!(write_u128: u128, write_usize: usize);
}

//! Games played on heaps, whose values form a sequence with one term for each size of heap.

mod period;
mod subtraction;

pub use period::Period;
pub(super) use period::fingerprints;
pub(crate) use subtraction::Subtraction;

//! Memoized search over states of your own.
//!
//! [`memoize`] computes each state's value once, from the values of the states that it needs.

mod interner;
mod memo;

pub(crate) use interner::Interner;
pub use memo::{Memo, memoize};
pub(crate) use memo::{Recurrence, evaluate};

//! Numbers, limits and memoized search.

mod memo;
#[cfg(feature = "serde")]
mod opening;
mod rational;

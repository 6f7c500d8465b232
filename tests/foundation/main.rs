//! Numbers, limits and memoized search.

#[path = "../common/mod.rs"]
mod common;

mod memo;
mod rational;

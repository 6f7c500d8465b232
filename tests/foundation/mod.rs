//! Numbers, limits and memoized search.

mod memo;
mod rational;

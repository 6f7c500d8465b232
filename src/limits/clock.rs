//! The wall clock, on every target.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(super) use std::time::Instant;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(super) use web_time::Instant;

#[cfg(test)]
pub(super) use super::tripwire::now;

/// The time for a call under these limits, which only a test can set.
#[cfg(not(test))]
pub(super) fn now(_: &super::Limits) -> Instant {
    Instant::now()
}

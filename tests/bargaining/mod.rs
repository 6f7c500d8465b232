//! Sequential bargaining, through the public API.

mod alternating;
mod brute_force;
mod display;
mod errors;
mod legislature;
mod limits;
mod pirates;
#[cfg(feature = "serde")]
mod reopening;
mod rules;
#[cfg(feature = "serde")]
mod saved;
mod script;

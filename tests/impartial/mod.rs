//! Impartial games, races, and the searches under them.

mod explain;
mod grundy;
mod illegal_steps;
mod limits;
mod one_way;
#[cfg(feature = "serde")]
mod opening;
mod oracle;
mod race;
mod reachable;
#[cfg(feature = "serde")]
mod saved;
mod solve;
mod sums;
mod textbook;

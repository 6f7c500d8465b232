//! Tables, mixes and zero-sum games.

#[path = "../common/mod.rs"]
mod common;

mod mixed;
#[cfg(feature = "serde")]
mod saved;
mod solver;
mod table;

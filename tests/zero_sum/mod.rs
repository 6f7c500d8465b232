//! Tables, mixes and zero-sum games.

mod mixed;
#[cfg(feature = "serde")]
mod saved;
mod solver;
mod table;

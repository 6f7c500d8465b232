//! The searches for one equilibrium. What they find in floats is proved elsewhere.

mod active_set;
mod floats;
pub mod logit;
pub mod merrill;
pub mod small_supports;

pub use floats::FloatGame;

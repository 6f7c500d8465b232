//! Nash equilibria of two players.

mod degenerate;
mod equilibrium;
mod extreme;
mod faces;
mod graph;
mod one;
mod pairs;
mod piece;
mod polytope;
#[cfg(feature = "serde")]
mod saved;
mod search;
mod set;
mod unique;

pub use degenerate::is_degenerate;
pub use equilibrium::Equilibrium;
pub use extreme::{ExtremeEquilibria, extreme_equilibria};
pub use one::one_equilibrium;
pub use piece::ConvexPiece;
pub use set::{Component, EquilibriumSet, all_equilibria};
pub use unique::has_unique_optimum;

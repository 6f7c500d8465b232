//! Every extreme equilibrium, by a search over the faces of the best-reply polytopes.

mod branch_and_bound;
mod face;
mod pairs;
mod pivoted;
mod stream;
mod symmetric;
mod vertices;

pub(super) use pivoted::PivotedPolytope;
pub use stream::{ExtremeEquilibria, extreme_equilibria};
pub(crate) use symmetric::for_each_symmetric_equilibrium;
pub(super) use vertices::VertexEnumerator;

//! Nash equilibria.

mod bimatrix;
mod equilibrium;
mod polymatrix;
mod precision;
mod pure;
mod restarts;

pub(super) use bimatrix::for_each_symmetric_equilibrium;
pub use bimatrix::{
    Component, ConvexPiece, EquilibriumSet, ExtremeEquilibria, all_equilibria, extreme_equilibria,
    is_degenerate, one_equilibrium,
};
pub use equilibrium::Equilibrium;
pub use polymatrix::{Polymatrix, polymatrix_equilibrium};
pub use pure::pure_equilibria;

//! Sprague–Grundy values, generalised to games with cycles, and the sums that they solve.

mod cycles;
mod labels;
mod mex;
mod sum;
mod table;
mod value;

pub(super) use mex::Mex;
pub use sum::{Part, SumSolution, solve_sum};
pub use table::{GrundyTable, grundy_values};
pub use value::Grundy;

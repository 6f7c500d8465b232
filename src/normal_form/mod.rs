//! Games in which the players choose at the same time.

mod analysis;
mod files;
mod game;
mod mixed;
mod nash;
mod shape;
mod table;
mod zero_sum;

pub use analysis::*;
pub use files::*;
pub use game::{FromFn, NormalFormGame, from_fn};
pub use mixed::Mixed;
pub use nash::*;
pub(crate) use shape::Shape;
pub use table::Table;
pub(crate) use zero_sum::row_gains;
pub use zero_sum::{ZeroSumSolution, solve_zero_sum};

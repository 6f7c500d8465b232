//! Games in which the players choose at the same time.

mod analysis;
mod files;
mod game;
mod mixed;
mod nash;
mod shape;
mod table;

pub use analysis::*;
pub use files::*;
pub use game::{FromFn, NormalFormGame, from_fn};
pub use mixed::Mixed;
pub use nash::*;
pub(crate) use shape::Shape;
pub use table::Table;

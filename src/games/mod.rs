//! Ready-made games.

mod bargaining;
mod impartial;
mod textbook;
mod undercut;

pub use bargaining::*;
pub use impartial::*;
pub use textbook::*;
pub use undercut::*;

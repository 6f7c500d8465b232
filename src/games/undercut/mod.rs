//! Undercut, the finger game.

mod game;
mod sheet;

pub use game::Undercut;
pub use sheet::ScoreSheet;

//! Races to a target total.

mod board;
mod game;
mod landings;
mod one_way;
mod period;
#[cfg(feature = "serde")]
mod saved;
mod solution;
mod subtraction;
mod table;
mod two_steps;
mod uniform;

pub(crate) use board::Board;
pub use game::{FromRace, SumRaceGame, from_race};
pub use landings::{Landings, landings};
pub use period::Period;
pub use solution::{RaceSolution, solve_race};
pub(crate) use subtraction::Subtraction;
pub(crate) use two_steps::TwoSteps;
pub(crate) use uniform::UniformRace;

//! Impartial games: the race with what explains it, Nim, and Wythoff's game.

mod chart;
mod chart_svg;
mod equation;
mod key_numbers;
mod nim;
mod race;
mod race_periods;
mod wythoff;

pub use chart::{RaceCell, RaceChart};
pub use equation::RaceEquation;
pub use key_numbers::KeyNumbers;
pub use nim::Nim;
pub use race::Race;
pub use wythoff::Wythoff;

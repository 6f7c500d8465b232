//! Stationary equilibria of games with no last round.

mod legislature;
#[cfg(feature = "serde")]
mod saved;
mod two_players;

pub use legislature::StationarySplit;
pub(crate) use legislature::split_by_equal_votes;
pub use two_players::RubinsteinSplit;
pub(crate) use two_players::split_in_turns;

//! Named bargaining games.

mod alternating_offers;
mod baron_ferejohn;
mod legislature;
mod pirates;
mod rubinstein;
#[cfg(feature = "serde")]
mod saved;
mod series;
mod stationary;
mod ultimatum;
mod voting_rule;

use std::fmt;

pub use alternating_offers::AlternatingOffers;
pub use baron_ferejohn::{BaronFerejohn, Sitting};
pub use legislature::Legislature;
pub use pirates::{PirateSplit, Pirates};
pub use rubinstein::{Rubinstein, RubinsteinSplit};
pub use stationary::StationarySplit;
pub use ultimatum::Ultimatum;
pub use voting_rule::VotingRule;

use crate::{Invalid, Rational, text};

/// `1 coin`, `2 coins`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn write_unit(unit: Option<&Rational>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    unit.map_or(Ok(()), |coin| write!(f, ", in units of {}", text::shown(coin, f)))
}

fn check_rounds(rounds: usize) -> Result<usize, Invalid> {
    if rounds == 0 {
        return Err(Invalid::out_of_range("the number of rounds", rounds, "at least 1"));
    }
    Ok(rounds)
}

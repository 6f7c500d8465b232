//! Named bargaining games.

mod alternating_offers;
mod baron_ferejohn;
mod legislature;
mod parliament;
mod rubinstein;
#[cfg(feature = "serde")]
mod saved;
mod series;
mod ultimatum;

use std::fmt;

pub use alternating_offers::AlternatingOffers;
pub use baron_ferejohn::BaronFerejohn;
pub use legislature::{Legislature, Sitting};
pub use parliament::Parliament;
pub use rubinstein::{Rubinstein, Turn};
pub use ultimatum::Ultimatum;

use crate::{Invalid, Rational, text};

fn write_unit(unit: Option<&Rational>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    unit.map_or(Ok(()), |coin| write!(f, ", in units of {}", text::shown(coin, f)))
}

fn check_rounds(rounds: usize) -> Result<usize, Invalid> {
    if rounds == 0 {
        return Err(Invalid::out_of_range("the number of rounds", rounds, "at least 1"));
    }
    Ok(rounds)
}

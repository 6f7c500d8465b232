//! The outcome of the pirate game.

use std::fmt;

use crate::text;

/// Who goes overboard and what the others get, from [`Pirates::split`](super::Pirates::split).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PirateSplit {
    pub(super) overboard: usize,
    pub(super) coins: Vec<u64>,
    pub(super) is_unique: bool,
}

impl PirateSplit {
    /// How many pirates go overboard. They are the most senior.
    pub fn overboard(&self) -> usize {
        self.overboard
    }

    /// The coins of each survivor, senior first. The first is the captain whose proposal passes.
    pub fn survivor_coins(&self) -> &[u64] {
        &self.coins
    }

    /// Whether every pirate gets the same under every fixed tie-break.
    ///
    /// A fixed tie-break says, for each captain, which of the equally cheap votes they buy, and
    /// all know it in advance. It never changes the number overboard, the captain's coins or the
    /// amounts that are paid, but it may change who is paid them.
    pub fn is_unique(&self) -> bool {
        self.is_unique
    }
}

impl fmt::Display for PirateSplit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Pirates overboard: {}", self.overboard)?;
        writeln!(f, "Coins of the survivors, senior first: {}", text::list(&self.coins))?;
        f.write_str(match self.is_unique {
            true => "The split is the same under every tie-break.",
            false => "Another tie-break would pay the same amounts to other pirates.",
        })
    }
}

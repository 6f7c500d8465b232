//! Named bargaining games.

mod pirates;
mod voting_rule;

pub use pirates::{PirateSplit, Pirates};
pub use voting_rule::VotingRule;

/// `1 coin`, `2 coins`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

//! Which votes pass a proposal, and which of them are cheapest.

mod coalition;
mod rule;

pub(super) use coalition::cheapest_payments;
pub use rule::VotingRule;

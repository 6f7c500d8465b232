//! Sequential bargaining: one player proposes a split, the others vote, and a refusal leads on
//! to another stage.
//!
//! Describe the rules by implementing [`BargainingGame`], or take a game from
//! [`games`](crate::games). [`solve`] works backwards from the last stage. At each offer it buys
//! the cheapest votes and never lists the possible splits, so the size of the pie costs nothing.
//!
//! ```
//! use game_theory::{Limits, bargaining, games::Pirates};
//!
//! let solution = bargaining::solve(Pirates::new(5, 100)?, &Limits::default())?;
//! assert_eq!(solution.payoffs(), [98, 0, 1, 0, 1].map(Into::into));
//! println!("{solution}"); // The whole argument, from the last pirate up.
//! # Ok::<(), game_theory::Error>(())
//! ```
//!
//! | Question | Call |
//! |---|---|
//! | What does each player get? | [`solve`], then [`Solution::payoffs`] |
//! | How does play go? | [`Solution::path`], [`Solution::probability_of`] |
//! | Who proposes what in a state, and who agrees? | [`Solution::deal_at`] |
//! | What would a player get by refusing? | [`Deal::fallbacks`] |
//! | Would a proposal of mine pass? | [`Deal::put_to_vote`] |
//! | How do a million pirates split their coins? | [`Pirates::split`](crate::games::Pirates::split) |
//! | How do two players split a pie with no last round? | [`Rubinstein::split`](crate::games::Rubinstein::split) |
//! | And a legislature? | [`Legislature::stationary_split`](crate::games::Legislature::stationary_split) |
//!
//! The games that implement the trait are [`Pirates`](crate::games::Pirates),
//! [`Ultimatum`](crate::games::Ultimatum), [`AlternatingOffers`](crate::games::AlternatingOffers)
//! and [`BaronFerejohn`](crate::games::BaronFerejohn). The [tutorial](crate::guide::pirates) goes
//! through the first.

mod ballot;
mod deal;
mod display;
mod game;
mod induction;
mod numbers;
mod offer;
mod players;
#[cfg(feature = "serde")]
mod saved;
mod solution;
mod solve;
pub(crate) mod stationary;
pub(crate) mod voting;

pub use ballot::Ballot;
pub use deal::{Deal, Resolution};
pub use game::{BargainingGame, Stage};
pub(crate) use numbers::{check_discounts, check_pie, check_unit};
pub use offer::{Offer, Ties};
pub use solution::Solution;
pub use solve::solve;

//! Questions about a game of any number of players, and the match to a target score.

mod lottery;
mod pareto;
mod profiles;
mod pure;
mod replies;
mod subgame;

pub use pareto::pareto_optima;
pub use pure::pure_equilibria;
pub use replies::{best_replies, expected_payoffs, is_equilibrium, regrets, strategy_payoffs};
pub use subgame::Subgame;

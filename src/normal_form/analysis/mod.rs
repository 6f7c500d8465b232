//! Questions about a game of any number of players, and the match to a target score.

mod correlated;
mod dominance;
mod lottery;
mod pareto;
mod profiles;
mod pure;
mod replies;
mod security;
mod subgame;
mod target_match;

pub use correlated::{
    CorrelatedEquilibrium, Welfare, coarse_correlated_equilibrium, correlated_equilibrium,
};
pub use dominance::{Dominance, remove_dominated};
pub use pareto::pareto_optima;
pub use pure::pure_equilibria;
pub use replies::{best_replies, expected_payoffs, is_equilibrium, regrets, strategy_payoffs};
pub use security::{SecurityLevel, pure_security_level, security_level};
pub use subgame::Subgame;
pub use target_match::{Match, MatchReply, MatchSolution, best_match_reply, solve_match};

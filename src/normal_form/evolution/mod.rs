//! Symmetric games of two players, as played within one population.

mod copositivity;
mod equilibria;
mod stability;
mod symmetry;

pub use equilibria::symmetric_equilibria;
pub use stability::{evolutionarily_stable_strategies, invading_mutant};
pub(super) use symmetry::symmetric_payoffs;

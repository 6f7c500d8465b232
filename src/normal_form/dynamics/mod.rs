//! Simulations of how play changes over time. They are in floats, and prove nothing.

mod fictitious_play;
mod replicator;

pub use fictitious_play::{FictitiousPlaySimulation, simulate_fictitious_play};
pub(super) use replicator::Fitness;
pub use replicator::{
    ReplicatorSimulation, TwoPopulationSimulation, simulate_replicator, simulate_two_populations,
};

//! Races whose rules are known to be the same at every total, which is what shortcuts need.

mod formula;
mod heaps;
mod periodic;
mod rules;

pub(crate) use formula::TwoSteps;
pub(super) use periodic::OneWay;
pub(crate) use rules::UniformRace;

//! Decides whether floats lie near a true equilibrium. `docs/proofs.md` has the argument.

mod certify;
mod claim;
mod fractions;
mod gains;
mod scaled;
#[cfg(test)]
mod tests;
mod ties;

pub use certify::{certify, certify_if};
pub use claim::{Claim, Root};
pub use fractions::{Linear, completed, of_two_mixers};
pub use gains::{Gains, rounding};
pub use scaled::{Scaled, terms};

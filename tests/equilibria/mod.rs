//! Nash equilibria of two players.

mod bad_input;
mod classic;
mod commitment;
mod degenerate;
mod extreme;
mod games;
mod hard;
mod one;
mod oracle;
mod polymatrix;
#[cfg(feature = "serde")]
mod saved;
mod set;
mod unique;

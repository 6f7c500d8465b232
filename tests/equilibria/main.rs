//! Nash equilibria of two players.

#[path = "../common/mod.rs"]
mod common;

mod extreme;
mod games;
mod hard;
mod oracle;

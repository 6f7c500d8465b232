//! Undercut: the round, the score sheet, and the match to a target score.

#[path = "../common/mod.rs"]
mod common;

mod rules;
mod sheet;

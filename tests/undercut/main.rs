//! Undercut: the round, the score sheet, and the match to a target score.

#[path = "../common/mod.rs"]
mod common;

mod match_figures;
mod matches;
mod round;
mod rules;
mod sheet;

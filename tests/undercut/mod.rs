//! Undercut: the round, the score sheet, and the match to a target score.

mod match_figures;
mod matches;
mod round;
mod rules;
mod sheet;

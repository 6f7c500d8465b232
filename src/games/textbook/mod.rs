//! The normal-form games of a first course.

mod blotto;
mod tables;

pub use blotto::Blotto;
pub use tables::{battle_of_the_sexes, matching_pennies, prisoners_dilemma, rock_paper_scissors};

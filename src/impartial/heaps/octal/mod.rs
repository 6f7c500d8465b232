//! Octal games and Grundy's game: a move takes from one heap, and may split what is left in two.

mod classes;
mod marks;
mod rare_splits;
mod rare_values;
mod rules;
mod scan;
mod values;
mod witnesses;

pub use rules::HeapMove;
pub(crate) use rules::OctalRules;
pub use values::HeapValues;

//! Linear systems and linear programs.

#[path = "../common/mod.rs"]
mod common;

mod oracle;
mod programs;
#[cfg(feature = "serde")]
mod saved;
mod systems;

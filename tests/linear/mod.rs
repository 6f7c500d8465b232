//! Linear systems and linear programs.

mod oracle;
mod programs;
#[cfg(feature = "serde")]
mod saved;
mod systems;

//! Exact linear systems and linear programs.

mod matrix;

pub use matrix::Matrix;

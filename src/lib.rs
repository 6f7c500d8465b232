//! Exact answers for normal-form games, impartial games and sequential bargaining.

#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod error;
mod limits;
mod number;
mod text;

pub mod bargaining;
pub mod games;
#[cfg(any(doc, doctest))]
pub mod guide;
pub mod impartial;
pub mod linear;
pub mod normal_form;
pub mod search;

pub use error::{Error, Invalid, Result, Stopped, Unsupported};
pub use limits::{Limits, Monitor, Progress};
pub use num_bigint::BigInt;
pub use num_rational::BigRational;
pub use number::Rational;

//! [`Rational`], and the integer arithmetic that the kernels share.

mod arithmetic;
mod convert;
mod euclid;
mod float;
mod fractions;
mod rational;
mod text;

pub(crate) use euclid::{Euclid, gcd, lcm};
pub(crate) use fractions::Fractions;
pub use rational::Rational;

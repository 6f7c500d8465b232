//! [`Rational`], and the integer arithmetic that the kernels share.

mod arithmetic;
mod convert;
mod euclid;
mod float;
mod fractions;
mod random;
mod rational;
mod text;

pub(crate) use euclid::{gcd, lcm, short_denominator};
pub(crate) use float::approximate_integer;
pub(crate) use fractions::Fractions;
pub(crate) use random::scramble;
pub use rational::Rational;

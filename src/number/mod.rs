//! [`Rational`], and the integer arithmetic that the kernels share.

mod arithmetic;
mod convert;
mod euclid;
mod float;
mod fractions;
mod random;
mod rational;
mod size;
mod text;
mod wide;

pub(crate) use euclid::{gcd, lcm, short_denominator};
pub(crate) use float::{approximate_integer, subtract_multiple};
pub(crate) use fractions::Fractions;
pub(crate) use random::scramble;
pub use rational::Rational;
pub(crate) use size::{items_of, words};
pub(crate) use wide::Wide;

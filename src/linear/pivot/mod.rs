//! The pivots and ratio tests that the solvers share.

mod dictionary;
mod fraction_free;
mod tableau;
mod wide;

pub(crate) use dictionary::Dictionary;
pub(crate) use tableau::Everywhere;

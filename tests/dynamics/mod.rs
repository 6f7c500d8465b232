//! Simulations, and pictures.

mod pictures;
mod simulations;

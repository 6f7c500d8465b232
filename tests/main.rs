//! The tests of the public API. They are one program, since each more would compile the
//! generic solvers and the generators again.

mod analysis;
mod bargaining;
mod common;
mod dynamics;
mod equilibria;
mod examples;
mod files;
mod foundation;
mod impartial;
mod linear;
mod many_players;
mod undercut;
mod zero_sum;

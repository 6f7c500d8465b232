//! One equilibrium of a game of any size.

mod arithmetic;
mod path;

use self::path::{End, follow};
use super::Equilibrium;
use super::faces::Faces;
use super::polytope::Bimatrix;
use crate::limits::Meter;
use crate::normal_form::NormalFormGame;
use crate::{Limits, Result};

/// One Nash equilibrium of a game of two players, by the method of Lemke and Howson.
///
/// # Errors
///
/// Those of [`extreme_equilibria`](super::extreme_equilibria).
pub fn one_equilibrium(game: impl NormalFormGame, limits: &Limits) -> Result<Equilibrium> {
    let meter = &Meter::start(limits)?;
    let game = Bimatrix::of(&game, meter)?;
    let [first, second] = &game.polytopes;
    let integers = [first.in_integers(meter)?.1, second.in_integers(meter)?.1];
    let mut pivots = 4;
    loop {
        for label in 0..game.labels() {
            if let End::Reached(bases) = follow(&integers, label, pivots, meter)? {
                let vertex = |side: usize| {
                    let polytope = &game.polytopes[side];
                    let weights = Faces::of(polytope, meter)?.weights(&bases[side], meter)?;
                    polytope.vertex(&bases[side], &weights, meter)
                };
                return Ok(game.equilibrium([vertex(0)?, vertex(1)?]));
            }
        }
        pivots *= 2;
    }
}

//! One equilibrium of a game of any size.

mod arithmetic;
mod check;
mod path;
mod shortcuts;

use self::arithmetic::in_floats;
use self::check::checked_vertices;
use self::path::{End, follow};
use self::shortcuts::{constant_sum_equilibrium, pure_equilibrium};
use super::Equilibrium;
use super::polytope::{Bimatrix, Polytope, Vertex};
use crate::limits::Meter;
use crate::normal_form::NormalFormGame;
use crate::{Limits, Result};

const FIRST_BUDGET: u64 = 8;

/// About how many pivots in floats one exact pivot costs.
const EXACT_PIVOT_COST: u64 = 256;

/// Floats have drifted beyond use long before this many pivots.
const MOST_FLOAT_PIVOTS: u64 = 1 << 32;

/// One Nash equilibrium of a game of two players, for games too large to list them all.
///
/// The answer is exact, and the same on every run. Which equilibrium it is may change in a later
/// version, and it need not be a good one for either player. A game of one player gets a best
/// strategy.
///
/// ```
/// use game_theory::Limits;
/// use game_theory::normal_form::{from_fn, is_equilibrium, one_equilibrium};
///
/// // A smuggler picks one of 60 roads and a guard watches one. The later roads matter more.
/// let game = from_fn(&[60, 60], |player, roads| match (player, roads[0] == roads[1]) {
///     (0, false) => 100 + roads[0],
///     (1, true) => 500 + roads[1],
///     _ => 0,
/// });
/// let equilibrium = one_equilibrium(&game, &Limits::default())?;
///
/// assert!(equilibrium.mixes()[0].support().eq(43..60));
/// assert!(is_equilibrium(&game, equilibrium.mixes(), &Limits::default())?);
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Unsupported::IrrationalEquilibria`](crate::Unsupported::IrrationalEquilibria) for three or more
/// players, [`Error::Invalid`](crate::Error::Invalid) for a game with no players or strategies, and
/// [`Error::Stopped`](crate::Error::Stopped) at a limit.
///
/// # Cost
///
/// One pass finds a pure equilibrium, and a constant-sum game costs as much as
/// [`solve_zero_sum`](crate::normal_form::solve_zero_sum). Any other game goes by the paths of Lemke
/// and Howson, from many starts by turns. Floats scout each path and an exact check decides. Where
/// floats go astray, exact pivots that cannot cycle follow the path again.
///
/// That suits some hundreds of strategies each. The problem is PPAD-complete, and in some games
/// every path is exponentially long, so give an unknown large game a [timeout](Limits::timeout).
pub fn one_equilibrium(game: impl NormalFormGame, limits: &Limits) -> Result<Equilibrium> {
    let meter = &Meter::start(limits)?;
    let Bimatrix { polytopes, players } = Bimatrix::of(&game, meter)?;
    let vertices = if let Some(vertices) = pure_equilibrium(&polytopes, meter)? {
        vertices
    } else if let Some(vertices) = constant_sum_equilibrium(&polytopes, meter)? {
        vertices
    } else {
        end_of_some_path(&polytopes, meter)?
    };
    Ok(Equilibrium::at(vertices, players))
}

fn end_of_some_path(polytopes: &[Polytope; 2], meter: &Meter) -> Result<[Vertex; 2]> {
    let [first, second] = polytopes;
    let labels = second.strategy_labels().end;
    let floats = [in_floats(first, meter)?, in_floats(second, meter)?];
    let mut integers = None;
    let mut misleads_floats = vec![false; labels];
    let (mut turn, mut unlucky_primes) = (0, 0);
    loop {
        turn += 1;
        meter.tick(1)?;
        let (label, pivots) = label_and_budget(turn);
        let Some(is_exact) = misleads_floats.get_mut(label) else { continue };
        if !*is_exact {
            let end = follow(&floats, label, pivots, meter)?;
            if let End::Reached(bases) = &end
                && let Some(vertices) = checked_vertices(polytopes, bases, 0, meter)?
            {
                return Ok(vertices);
            }
            *is_exact = !matches!(end, End::OutOfPivots) || pivots > MOST_FLOAT_PIVOTS;
        } else if pivots >= FIRST_BUDGET * EXACT_PIVOT_COST {
            let integers = match &integers {
                Some(integers) => integers,
                None => {
                    integers.insert([first.in_integers(meter)?.1, second.in_integers(meter)?.1])
                }
            };
            if let End::Reached(bases) = follow(integers, label, pivots / EXACT_PIVOT_COST, meter)?
            {
                match checked_vertices(polytopes, &bases, unlucky_primes, meter)? {
                    Some(vertices) => return Ok(vertices),
                    None => unlucky_primes += 1,
                }
            }
        }
    }
}

/// Whose `turn` it is, counting from 1, and for how many pivots.
///
/// In some games a few paths are far shorter than the rest, and in others all are long. So each
/// budget goes through the labels in order, and one that is four times as large gets a quarter as
/// many turns. Whichever budget suits the game has an equal share of the time.
fn label_and_budget(turn: u64) -> (usize, u64) {
    let shift = turn.trailing_zeros() / 2 * 2;
    let count = turn >> shift;
    (usize::try_from(count - count / 4 - 1).unwrap_or(usize::MAX), FIRST_BUDGET << shift)
}

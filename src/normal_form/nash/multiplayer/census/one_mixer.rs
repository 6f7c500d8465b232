//! The equilibria in which at most one player mixes, by the double description method (Motzkin,
//! Raiffa, Thompson and Thrall, 1953).
//!
//! The mixer's best replies to a pure profile span a simplex. Each switch that another player could
//! make cuts a half-space from it, so what is left is a polytope with rational corners.

use std::collections::BTreeSet;

use super::super::restriction::Restriction;
use crate::limits::{Meter, Tally};
use crate::normal_form::{ConvexPiece, Equilibrium, Mixed, Shape};
use crate::number::items_of;
use crate::{Rational, Result};

/// The polytopes of more than one point, and the equilibria that are in none of them.
pub fn equilibria(
    game: &Restriction,
    tally: &mut Tally,
    meter: &Meter,
) -> Result<(Vec<Equilibrium>, Vec<ConvexPiece>)> {
    let shape = Shape::new(game.supports.iter().map(Vec::len).collect())?;
    let (mut points, mut covered, mut sets) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for mixer in 0..game.players() {
        shape.opponents_of(mixer)?.for_each_profile(|profile| -> Result<()> {
            let earnings: Vec<_> = (0..game.strategies(mixer))
                .map(|own| payoff(game, mixer, profile, [[mixer, own]; 2]))
                .collect();
            meter.tick(earnings.len() * profile.len())?;
            let best = earnings.iter().max();
            let replies: Vec<_> =
                (0..earnings.len()).filter(|&own| earnings.get(own) == best).collect();
            // The first player's turn finds every pure equilibrium.
            if replies.len() == 1 && mixer > 0 {
                return Ok(());
            }
            let corners = polytope(game, mixer, profile, &replies, meter)?;
            let mut supports: Vec<_> = profile.iter().map(|&strategy| vec![strategy]).collect();
            supports[mixer] = replies;
            if corners.is_empty() {
                return Ok(());
            }
            let (part, mut found) = (game.restricted(supports, meter)?, Vec::new());
            for corner in corners {
                let mut weights = vec![Rational::ONE; game.players()];
                weights.splice(mixer..=mixer, corner.point);
                found.extend(part.equilibrium(&weights, meter)?);
            }
            tally.add(found.iter().map(Equilibrium::items).sum())?;
            if found.len() > 1 {
                let mixes =
                    |player: usize| found.iter().map(move |each| each.mixes()[player].clone());
                let corners = |player| Vec::from_iter(mixes(player).collect::<BTreeSet<Mixed>>());
                sets.push(ConvexPiece::from_checked((0..game.players()).map(corners).collect()));
                covered.extend(found);
            } else {
                points.extend(found);
            }
            Ok(())
        })?;
    }
    sets.sort_unstable();
    Ok((points.difference(&covered).cloned().collect(), sets))
}

/// What `player` gets at `profile`, once two players have switched to the given strategies.
fn payoff<'a>(
    game: &'a Restriction,
    player: usize,
    profile: &[usize],
    switches: [[usize; 2]; 2],
) -> &'a Rational {
    let plays =
        |who: usize| switches.iter().find(|[by, _]| *by == who).map_or(profile[who], |[_, to]| *to);
    let column =
        game.others(player).fold(0, |column, other| column * game.strategies(other) + plays(other));
    &game.payoffs[player].row(plays(player))[column]
}

#[derive(Clone)]
struct Corner {
    point: Vec<Rational>,
    /// Whether each constraint so far holds with equality.
    is_tight: Vec<bool>,
}

/// The corners of the mixtures of `replies` that keep the others to `profile`.
fn polytope(
    game: &Restriction,
    mixer: usize,
    profile: &[usize],
    replies: &[usize],
    meter: &Meter,
) -> Result<Vec<Corner>> {
    let places = 0..replies.len();
    meter.check_size(WHAT, (replies.len() as u64).pow(2))?;
    let pure = |only: usize| Corner {
        point: places.clone().map(|place| u8::from(place == only).into()).collect(),
        is_tight: places.clone().map(|place| place != only).collect(),
    };
    let mut corners: Vec<_> = places.clone().map(pure).collect();
    for player in game.others(mixer) {
        for switch in (0..game.strategies(player)).filter(|&switch| switch != profile[player]) {
            let earns = |own, reply| payoff(game, player, profile, [[player, own], [mixer, reply]]);
            let gain = |&reply: &usize| earns(switch, reply) - earns(profile[player], reply);
            corners = cut(corners, &replies.iter().map(gain).collect::<Vec<_>>(), meter)?;
            if corners.is_empty() {
                return Ok(corners);
            }
        }
    }
    Ok(corners)
}

const WHAT: &str = "the corners of a set of equilibria";

/// The corners of the part of a polytope where `gains` average to 0 or less.
fn cut(corners: Vec<Corner>, gains: &[Rational], meter: &Meter) -> Result<Vec<Corner>> {
    let height = |corner: &Corner| corner.point.iter().zip(gains).map(|(x, gain)| x * gain).sum();
    let heights: Vec<Rational> = corners.iter().map(height).collect();
    let (mut kept, mut tally) = (Vec::new(), meter.hold(WHAT, 0)?);
    for (inner, depth) in corners.iter().zip(&heights).filter(|(_, height)| !height.is_positive()) {
        meter.tick(gains.len() + corners.len())?;
        tally.add(items_of(&inner.point))?;
        let is_tight = [&inner.is_tight[..], &[depth.is_zero()]].concat();
        kept.push(Corner { point: inner.point.clone(), is_tight });
        for (outer, height) in corners.iter().zip(&heights) {
            if !(depth.is_negative() && height.is_positive()) {
                continue;
            }
            meter.tick(corners.len() * gains.len())?;
            let mut is_tight: Vec<_> =
                inner.is_tight.iter().zip(&outer.is_tight).map(|(a, b)| a & b).collect();
            // Two corners share an edge just if the least face that holds both has no third.
            let is_on_face =
                |corner: &&Corner| corner.is_tight.iter().zip(&is_tight).all(|(a, b)| a >= b);
            if corners.iter().filter(is_on_face).nth(2).is_none() {
                let share = depth / (depth - height);
                let between =
                    inner.point.iter().zip(&outer.point).map(|(a, b)| a + (b - a) * &share);
                let point: Vec<_> = between.collect();
                tally.add(items_of(&point))?;
                is_tight.push(true);
                kept.push(Corner { point, is_tight });
            }
        }
    }
    Ok(kept)
}

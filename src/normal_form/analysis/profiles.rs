//! Ways through the profiles of a game, and checks that an argument fits its shape.

use crate::limits::{Meter, items_in};
use crate::linear::Matrix;
use crate::normal_form::{Mixed, NormalFormGame, Shape};
use crate::{Invalid, Result};

impl Shape {
    /// The choices of everyone but `player`, as the profiles in which `player` plays 0.
    pub(super) fn opponents_of(&self, player: usize) -> Result<Self> {
        self.check_player(player)?;
        let mut strategies = self.strategies().to_vec();
        strategies[player] = 1;
        Self::new(strategies)
    }

    /// The profiles whose place in the order of profiles is marked.
    pub(super) fn marked_profiles(&self, marks: &[bool], meter: &Meter) -> Result<Vec<Vec<usize>>> {
        let places = (0..marks.len()).filter(|&index| marks[index]);
        let items_each = items_in::<Vec<usize>>() + self.players().div_ceil(2) as u64;
        let items = items_each.saturating_mul(places.clone().count() as u64);
        meter.check_size("the list of profiles", items)?;
        let profile_at = |index| {
            meter.tick(self.players())?;
            let mut profile = vec![0; self.players()];
            self.write_profile(index, &mut profile);
            Ok(profile)
        };
        places.map(profile_at).collect()
    }

    pub(super) fn check_player(&self, player: usize) -> Result<()> {
        if player >= self.players() {
            return Err(Invalid::unknown_player(player, self.players()).into());
        }
        Ok(())
    }

    pub(super) fn check_strategy(&self, player: usize, strategy: usize) -> Result<()> {
        let strategies = self.strategies()[player];
        if strategy >= strategies {
            return Err(Invalid::UnknownStrategy { player, strategy, strategies }.into());
        }
        Ok(())
    }

    pub(super) fn check_mixes(&self, mixes: &[Mixed]) -> Result<()> {
        if mixes.len() != self.players() {
            let what = "mixes, one for each player";
            return Err(Invalid::wrong_length(what, self.players(), mixes.len()).into());
        }
        Ok(mixes.iter().enumerate().try_for_each(|(player, mix)| self.check_mix(player, mix))?)
    }

    pub(super) fn check_mix(&self, player: usize, mix: &Mixed) -> Result<(), Invalid> {
        let (strategies, found) = (self.strategies()[player], mix.probabilities().len());
        if found != strategies {
            let what = format!("probabilities in the mix of player {player}");
            return Err(Invalid::wrong_length(what, strategies, found));
        }
        Ok(())
    }
}

/// The payoffs of `player`, with a row for each of their strategies and a column for each choice
/// of the others, in the order of [`Shape::opponents_of`].
pub(super) fn payoff_matrix(
    game: &impl NormalFormGame,
    shape: &Shape,
    player: usize,
    meter: &Meter,
) -> Result<Matrix> {
    let opponents = shape.opponents_of(player)?;
    let columns = usize::try_from(opponents.profiles()).unwrap_or(usize::MAX);
    let mut profile = vec![0; shape.players()];
    Matrix::build([shape.strategies()[player], columns], meter, |strategy, column| {
        meter.tick(profile.len())?;
        opponents.write_profile(column, &mut profile);
        profile[player] = strategy;
        Ok(game.payoff(player, &profile))
    })
}

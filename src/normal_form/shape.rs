//! The sizes of a game, checked once.

use super::NormalFormGame;
use crate::limits::Meter;
use crate::{Invalid, Result, Unsupported};

/// Each player's number of strategies. There is a player, and everyone has a strategy.
///
/// Profiles are in dictionary order: the last player's strategy changes fastest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape(Vec<usize>);

impl Shape {
    pub fn new(strategies: Vec<usize>) -> Result<Self> {
        if strategies.is_empty() {
            return Err(Invalid::NoPlayers.into());
        }
        match strategies.iter().position(|&count| count == 0) {
            Some(player) => Err(Invalid::NoStrategies { player }.into()),
            None => Ok(Self(strategies)),
        }
    }

    pub fn of(game: &impl NormalFormGame, meter: &Meter) -> Result<Self> {
        let players = game.players();
        meter.check_size("the players", players as u64)?;
        Self::new((0..players).map(|player| game.strategies(player)).collect())
    }

    pub fn players(&self) -> usize {
        self.0.len()
    }

    pub fn strategies(&self) -> &[usize] {
        &self.0
    }

    /// The numbers of rows and columns, or an error that says that `what` is for two players.
    pub fn two_players(&self, what: &'static str) -> Result<[usize; 2]> {
        let players = self.players();
        self.0[..].try_into().map_err(|_| Unsupported::NotTwoPlayers { what, players }.into())
    }

    /// How many profiles there are, saturating.
    pub fn profiles(&self) -> u64 {
        self.0.iter().fold(1, |product, &count| product.saturating_mul(count as u64))
    }

    /// How many payoffs a full table holds, saturating.
    pub fn payoffs(&self) -> u64 {
        self.profiles().saturating_mul(self.players() as u64)
    }

    /// The place of `profile` in the order of profiles, if it is one of them.
    #[inline]
    pub fn index(&self, profile: &[usize]) -> Option<usize> {
        let start = (profile.len() == self.0.len()).then_some(0)?;
        let mut digits = profile.iter().zip(&self.0);
        digits.try_fold(start, |index, (&strategy, &count)| {
            (strategy < count).then(|| index * count + strategy)
        })
    }

    /// Writes the profile that comes at `index` in the order of profiles.
    pub fn write_profile(&self, mut index: usize, profile: &mut [usize]) {
        for (strategy, &count) in profile.iter_mut().zip(self.strategies()).rev() {
            (index, *strategy) = (index / count, index % count);
        }
    }

    /// Calls `visit` on each profile in order, until it fails.
    pub fn for_each_profile<E>(
        &self,
        mut visit: impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut profile = vec![0; self.players()];
        loop {
            visit(&profile)?;
            let Some(player) =
                (0..self.players()).rfind(|&player| profile[player] + 1 < self.0[player])
            else {
                return Ok(());
            };
            profile[player] += 1;
            profile[player + 1..].fill(0);
        }
    }
}

//! Good moves, chosen from the verdicts that they leave to the other player.

use std::collections::HashSet;
use std::hash::Hash;

use super::{Outcome, Verdict};

/// The quickest win, or else a draw, or else the slowest loss. The first, among equals.
pub(super) fn best<M>(options: impl Iterator<Item = (M, Verdict)>) -> Option<M> {
    options.min_by_key(|(_, left)| left.worth()).map(|(option, _)| option)
}

pub(super) fn winning<M>(options: impl Iterator<Item = (M, Verdict)>) -> Vec<M> {
    options.filter(|(_, left)| left.outcome() == Outcome::Loss).map(|(option, _)| option).collect()
}

/// Follows `best_move` until the game ends or a position repeats. Only a draw can repeat, so
/// only a draw pays for remembering its positions.
pub(super) fn line<M, P: Clone + Eq + Hash>(
    from: P,
    is_drawn: bool,
    best_move: impl Fn(&P) -> Option<(M, P)>,
) -> impl Iterator<Item = (M, P)> {
    let mut seen = HashSet::new();
    let mut now = Some(from);
    std::iter::from_fn(move || {
        let from = now.take().filter(|from| !is_drawn || seen.insert(from.clone()))?;
        let (name, to) = best_move(&from)?;
        now = Some(to.clone());
        Some((name, to))
    })
}

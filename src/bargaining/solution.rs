//! A solved game.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::node::Node;
use super::players::Player;
use super::{Deal, Selection};
use crate::Rational;
use crate::search::Interner;

/// The payoffs, the path of play and every deal of a game, from [`solve`](super::solve).
///
/// It covers each state that the start can lead to, whether or not best play goes there. Its
/// `Display` tells the backward induction state by state, and `{:.3}` prints that in decimals.
#[derive(Clone)]
pub struct Solution<S> {
    pub(super) players: Arc<[Player]>,
    /// Each state comes after all that it leads to, so the start is the last.
    pub(super) states: Interner<S>,
    pub(super) nodes: Vec<Node>,
    /// The probability that play reaches each state.
    pub(super) reach: Vec<Rational>,
}

impl<S> Solution<S> {
    /// What each player can expect from the whole game, valued at its start.
    pub fn payoffs(&self) -> &[Rational] {
        self.nodes.last().map_or(&[], |start| start.payoffs())
    }

    /// Every state, in the order of the backward induction: each comes after all the states that
    /// it leads to, and the start comes last.
    pub fn states(&self) -> &[S] {
        self.states.states()
    }

    /// The states that best play passes through, from the start to an agreement or an end.
    ///
    /// Where chance moves, the path forks. It then holds, once each, all the states that play
    /// can reach, and each comes before those that it leads to.
    /// [`probability_of`](Self::probability_of) tells how likely each is.
    ///
    /// ```
    /// use game_theory::{Limits, bargaining, games::Pirates};
    ///
    /// // With no coins to buy votes, three of seven pirates go overboard.
    /// let solution = bargaining::solve(Pirates::new(7, 0)?, &Limits::default())?;
    /// assert!(solution.path().eq(&[7, 6, 5, 4]));
    /// # Ok::<(), game_theory::Error>(())
    /// ```
    pub fn path(&self) -> impl DoubleEndedIterator<Item = &S> + Clone {
        self.path_with_probabilities().map(|(state, _)| state)
    }

    pub(super) fn path_with_probabilities(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&S, &Rational)> + Clone {
        self.states().iter().zip(&self.reach).rev().filter(|(_, reach)| reach.is_positive())
    }
}

impl<S: Eq + Hash> Solution<S> {
    /// How the offer in `state` turns out, or `None` if the game has no offer in such a state.
    pub fn deal_at(&self, state: &S) -> Option<&Deal> {
        self.nodes[self.index_of(state)?].deal()
    }

    /// How the menu in `state` turns out, or `None` if the game has no menu in such a state.
    pub fn selection_at(&self, state: &S) -> Option<&Selection> {
        self.nodes[self.index_of(state)?].selection()
    }

    /// The option that is taken in `state`, or `None` if the game has no choice in such a state.
    pub fn choice_at(&self, state: &S) -> Option<&S> {
        match &self.nodes[self.index_of(state)?] {
            Node::Choice { options, taken, .. } => Some(&self.states()[options[*taken]]),
            _ => None,
        }
    }

    /// What each player can expect from `state` on, valued at that time, or `None` if the start
    /// cannot lead there. Costs paid before then are left out.
    pub fn payoffs_at(&self, state: &S) -> Option<&[Rational]> {
        Some(self.nodes[self.index_of(state)?].payoffs())
    }

    /// The probability that best play reaches `state`. It is 0 off the [`path`](Self::path).
    pub fn probability_of(&self, state: &S) -> Rational {
        self.index_of(state).map_or(Rational::ZERO, |index| self.reach[index].clone())
    }

    fn index_of(&self, state: &S) -> Option<usize> {
        self.states.id(state).map(|id| id as usize)
    }
}

impl<S: PartialEq> PartialEq for Solution<S> {
    fn eq(&self, other: &Self) -> bool {
        (&self.players, self.states(), &self.nodes)
            == (&other.players, other.states(), &other.nodes)
    }
}

impl<S: Eq> Eq for Solution<S> {}

/// Each state with its payoffs.
impl<S: fmt::Debug> fmt::Debug for Solution<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.states().iter().zip(self.nodes.iter().map(Node::payoffs)))
            .finish()
    }
}

//! The transposition table of a pruned depth-first search (Greenblatt, Eastlake and Crocker 1967).
//!
//! It holds only what is proved, so it stays right when a search stops halfway. The states on the
//! search's path are marked, and to meet one of them again is a cycle.

use std::fmt::Debug;
use std::hash::Hash;

use foldhash::HashMap;

use super::Interner;
use crate::error::excerpt;
use crate::limits::heap_bytes;
use crate::{Error, Invalid, Result};

const ON_PATH: u32 = 1 << 31;

/// Beside the state itself: its facts, and its share of the index.
const BYTES_PER_STATE: u64 = 16;

/// For each state, 31 bits of *facts*, which are zero while nothing is known.
#[derive(Clone)]
pub(crate) struct Transpositions<S> {
    states: Interner<S>,
    facts: Vec<u32>,
    path: Vec<u32>,
    /// A second copy of the facts that can cut a search short. Every move is looked up in it, and it is
    /// far smaller than the whole, so more of it stays in the cache.
    decisive: HashMap<S, u32>,
    decisive_bytes: u64,
}

impl<S: Clone + Eq + Hash + Debug> Transpositions<S> {
    pub fn new() -> Self {
        let (facts, path, decisive, decisive_bytes) = Default::default();
        Self { states: Interner::new(), facts, path, decisive, decisive_bytes }
    }

    pub fn len(&self) -> usize {
        self.facts.len()
    }

    pub fn bytes(&self) -> u64 {
        self.len() as u64 * (size_of::<S>() as u64 + BYTES_PER_STATE)
            + self.states.heap_bytes()
            + self.decisive_bytes
    }

    /// The facts of `state`, if it left the path as decisive.
    #[inline]
    pub fn decisive(&self, state: &S) -> Option<u32> {
        self.decisive.get(state).copied()
    }

    /// Fails if `state` is on the path.
    #[inline]
    pub fn facts(&self, state: &S) -> Result<u32> {
        self.states.id(state).map_or(Ok(0), |id| self.facts_off_path(id))
    }

    #[inline]
    fn facts_off_path(&self, id: u32) -> Result<u32> {
        let facts = self.facts[id as usize];
        if facts & ON_PATH == 0 { Ok(facts) } else { Err(self.cycle(id)) }
    }

    #[cold]
    fn cycle(&self, id: u32) -> Error {
        let state = excerpt(format_args!("{:?}", self.states.states()[id as usize]));
        let length = 1 + self.path.iter().rev().take_while(|&&other| other != id).count();
        Invalid::Cycle { state, length }.into()
    }

    /// Adds `state` to the path, and returns its facts.
    #[inline]
    pub fn enter(&mut self, state: S) -> Result<u32> {
        let id = self.states.intern(state)?;
        self.facts.resize(self.states.states().len(), 0);
        let facts = self.facts_off_path(id)?;
        self.facts[id as usize] |= ON_PATH;
        self.path.push(id);
        Ok(facts)
    }

    /// The last state of the path, which must not be empty.
    #[inline]
    pub fn current(&self) -> &S {
        &self.states.states()[self.path[self.path.len() - 1] as usize]
    }

    /// Takes the last state off the path, with all that is now known of it.
    #[inline]
    pub fn leave(&mut self, facts: u32, is_decisive: bool) {
        if let Some(id) = self.path.pop() {
            self.facts[id as usize] = facts;
            if is_decisive {
                let state = self.states.states()[id as usize].clone();
                // A map may be under half full.
                self.decisive_bytes += 2 * size_of::<(S, u32)>() as u64 + heap_bytes(&state);
                self.decisive.insert(state, facts);
            }
        }
    }

    /// Forgets the path of a search that did not finish.
    pub fn clear_path(&mut self) {
        self.path.drain(..).for_each(|id| self.facts[id as usize] &= !ON_PATH);
    }
}

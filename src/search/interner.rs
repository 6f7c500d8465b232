//! Dense numbers for states.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::{Result, Stopped};

/// Numbers states 0, 1, 2, … in the order in which it first meets them, and stores each once.
#[derive(Clone, Debug)]
pub(crate) struct Interner<S> {
    states: Vec<S>,
    ids: HashTable<u32>,
    hasher: RandomState,
}

impl<S> Interner<S> {
    pub fn new() -> Self {
        Self { states: Vec::new(), ids: HashTable::new(), hasher: RandomState::default() }
    }

    /// Every state, at the index of its number.
    pub fn states(&self) -> &[S] {
        &self.states
    }
}

impl<S: Eq + Hash> Interner<S> {
    pub fn id(&self, state: &S) -> Option<u32> {
        let hash = self.hasher.hash_one(state);
        self.ids.find(hash, |&id| self.states[id as usize] == *state).copied()
    }

    /// The state's number, which is the next free one if the state is new.
    pub fn intern(&mut self, state: S) -> Result<u32> {
        let Self { states, ids, hasher } = self;
        let is_state = |&id: &u32| states[id as usize] == state;
        let rehash = |&id: &u32| hasher.hash_one(&states[id as usize]);
        match ids.entry(hasher.hash_one(&state), is_state, rehash) {
            Entry::Occupied(entry) => Ok(*entry.get()),
            Entry::Vacant(entry) => {
                let id = u32::try_from(states.len()).map_err(|_| Stopped::TooLarge {
                    what: "the states",
                    needed: states.len() as u64,
                    limit: u32::MAX.into(),
                })?;
                entry.insert(id);
                states.push(state);
                Ok(id)
            }
        }
    }
}

//! Shortest paths through a state space.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::iter::successors;

use super::{Graph, Interner, Names, explore};
use crate::limits::Meter;
use crate::{Limits, Result};

/// Finds every state that can be reached from `start`, and one shortest path to each.
///
/// `next` lists the states one step after a state. Cycles are welcome.
///
/// ```
/// use game_theory::{Limits, search};
///
/// // Measure 4 litres with jugs of 3 and 5: fill one, empty one, or pour one into the other.
/// let jugs = search::reachable(
///     (0, 0),
///     |&(small, big): &(u8, u8)| {
///         let (to_big, to_small) = (small.min(5 - big), big.min(3 - small));
///         let pours = [(small - to_big, big + to_big), (small + to_small, big - to_small)];
///         [(3, big), (small, 5), (0, big), (small, 0)].into_iter().chain(pours)
///     },
///     &Limits::default(),
/// )?;
/// let nearest = jugs.states().iter().find(|(_, big)| *big == 4).unwrap();
/// assert_eq!(jugs.distance_to(nearest), Some(6));
/// assert_eq!(jugs.path_to(&(3, 2)).unwrap(), [&(0, 0), &(0, 5), &(3, 2)]);
/// assert_eq!(jugs.path_to(&(1, 1)), None);
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Stopped`](crate::Error::Stopped) at a limit.
///
/// # Cost
///
/// One call of `next` for every state, and one hash for every step. The default limits hold over
/// ten million small states.
#[doc(alias = "breadth-first search", alias = "bfs")]
pub fn reachable<S, I>(start: S, next: impl FnMut(&S) -> I, limits: &Limits) -> Result<Reachable<S>>
where
    S: Eq + Hash,
    I: IntoIterator<Item = S>,
{
    Reachable::new(start, next, 0, &Meter::start(limits)?)
}

/// The states that [`reachable`] found.
#[derive(Clone, PartialEq, Eq)]
pub struct Reachable<S> {
    states: Interner<S>,
    /// The state before each on its shortest path. The start has itself.
    parents: Vec<u32>,
}

impl<S> Reachable<S> {
    /// Every state, the start first and the farthest last. States at the same distance come in
    /// the order in which the search met them.
    pub fn states(&self) -> &[S] {
        self.states.states()
    }
}

impl<S: Eq + Hash> Reachable<S> {
    /// A call of `next` costs `work`, beside the states that it lists.
    pub(crate) fn new<I: IntoIterator<Item = S>>(
        start: S,
        mut next: impl FnMut(&S) -> I,
        work: usize,
        meter: &Meter,
    ) -> Result<Self> {
        let Graph { states, edges } = explore(
            [start],
            |state, found| next(state).into_iter().try_for_each(|after| found.push(after)),
            work,
            Names::PLAIN,
            meter,
        )?;
        // States are numbered as they are met, so an edge to the next number is the one that met it.
        let mut parents = vec![0];
        for from in 0..edges.nodes() as u32 {
            meter.tick(1 + edges.of(from).len())?;
            for &to in edges.of(from) {
                if to as usize == parents.len() {
                    parents.push(from);
                }
            }
        }
        Ok(Self { states, parents })
    }

    /// Whether `state` can be reached.
    pub fn contains(&self, state: &S) -> bool {
        self.states.id(state).is_some()
    }

    /// The fewest steps from the start to `state`, if it can be reached. It walks the path.
    pub fn distance_to(&self, state: &S) -> Option<usize> {
        Some(self.way_back(state)?.count() - 1)
    }

    /// A shortest path from the start to `state`, with both ends, if there is one.
    pub fn path_to(&self, state: &S) -> Option<Vec<&S>> {
        let mut path: Vec<_> =
            self.way_back(state)?.map(|id| &self.states()[id as usize]).collect();
        path.reverse();
        Some(path)
    }

    fn way_back(&self, state: &S) -> Option<impl Iterator<Item = u32>> {
        let last = self.states.id(state)?;
        Some(successors(Some(last), |&id| (id > 0).then(|| self.parents[id as usize])))
    }
}

impl<S: Debug> Debug for Reachable<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.states()).finish()
    }
}

/// One state a line, with the state before it on its shortest path.
impl<S: Debug> Display for Reachable<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.states();
        write!(f, "{:?}: the start", states[0])?;
        let mut later = states.iter().zip(&self.parents).skip(1);
        later.try_for_each(|(state, &id)| write!(f, "\n{state:?}: after {:?}", states[id as usize]))
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{Hash, Interner, Reachable};

    /// A state, and the index in the list of the state before it.
    #[derive(Serialize, Deserialize)]
    struct Entry<S> {
        state: S,
        after: Option<u32>,
    }

    impl<S: Serialize> Serialize for Reachable<S> {
        fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
            serializer.collect_seq(self.states().iter().enumerate().map(|(index, state)| Entry {
                state,
                after: (index > 0).then(|| self.parents[index]),
            }))
        }
    }

    impl<'de, S: Deserialize<'de> + Eq + Hash> Deserialize<'de> for Reachable<S> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let entries = Vec::<Entry<S>>::deserialize(deserializer)?;
            let mut parents: Vec<u32> = Vec::new();
            for (index, entry) in entries.iter().enumerate() {
                parents.push(match (parents.last(), entry.after) {
                    (None, None) => 0,
                    (Some(&last), Some(after)) if last <= after && (after as usize) < index => {
                        after
                    }
                    _ => {
                        let problem = format!("state {index} is not in breadth-first order");
                        return Err(de::Error::custom(problem));
                    }
                });
            }
            let states = Interner::from_distinct(entries.into_iter().map(|entry| entry.state));
            Ok(Self { states: states.map_err(de::Error::custom)?, parents })
        }
    }
}

//! Memoization (Michie 1968): depth-first evaluation, on an explicit stack.
//!
//! Each state on the stack is needed by the one below it, so a need that is on the stack is a cycle.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::marker::PhantomData;

use super::Interner;
use crate::error::excerpt;
use crate::limits::{BYTES_PER_ITEM, Meter, heap_bytes, items_in};
use crate::{Invalid, Limits, Result};

/// Computes the value of `start`, and of every state that it needs, each once.
///
/// `needs` lists the states that a state's value depends on. `value` then receives their
/// values, in that order. The stack is on the heap, so depth costs nothing but memory.
///
/// ```
/// use game_theory::{Limits, search};
///
/// // The ways to climb 90 stairs, one or two at a time.
/// let ways = search::memoize(
///     90u32,
///     |&stairs| (1..=2).filter_map(move |step| stairs.checked_sub(step)),
///     |&stairs, below: &[&u64]| if stairs == 0 { 1 } else { below.iter().copied().sum() },
///     &Limits::default(),
/// )?;
/// assert_eq!(*ways.value(), 4_660_046_610_375_530_309);
/// assert_eq!(ways.value_at(&4), Some(&5));
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Invalid::Cycle`] if a state needs itself, however indirectly, and
/// [`Error::Stopped`](crate::Error::Stopped) at a limit.
///
/// # Cost
///
/// One call of each closure for every state, and one hash for every need. The default limits hold
/// over ten million small states.
pub fn memoize<S, V, I>(
    start: S,
    needs: impl FnMut(&S) -> I,
    value: impl FnMut(&S, &[&V]) -> V,
    limits: &Limits,
) -> Result<Memo<S, V>>
where
    S: Eq + Hash + Debug,
    I: IntoIterator<Item = S>,
{
    let mut closures = Closures { needs, value, types: PhantomData };
    evaluate(&mut closures, start, &Meter::start(limits)?)
}

/// The values that [`memoize`] found.
#[derive(Clone, PartialEq, Eq)]
pub struct Memo<S, V> {
    states: Interner<S>,
    values: Vec<V>,
}

impl<S, V> Memo<S, V> {
    /// The value of the starting state.
    pub fn value(&self) -> &V {
        &self.values[0]
    }

    /// Every state with its value, in the order in which the search met them: the start first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&S, &V)> + DoubleEndedIterator + Clone {
        self.states.states().iter().zip(&self.values)
    }
}

impl<S: Eq + Hash, V> Memo<S, V> {
    /// The value of `state`, or `None` if the start does not need it.
    pub fn value_at(&self, state: &S) -> Option<&V> {
        self.states.id(state).map(|id| &self.values[id as usize])
    }
}

impl<S: Debug, V: Debug> Debug for Memo<S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// One state a line, with its value.
impl<S: Debug, V: Display> Display for Memo<S, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(state, value)| writeln!(f, "{state:?}: {value}"))
    }
}

#[cfg(feature = "serde")]
mod saved {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{Hash, Interner, Memo};

    #[derive(Serialize, Deserialize)]
    struct Entry<S, V> {
        state: S,
        value: V,
    }

    impl<S: Serialize, V: Serialize> Serialize for Memo<S, V> {
        fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
            serializer.collect_seq(self.iter().map(|(state, value)| Entry { state, value }))
        }
    }

    impl<'de, S, V> Deserialize<'de> for Memo<S, V>
    where
        S: Deserialize<'de> + Eq + Hash,
        V: Deserialize<'de>,
    {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let entries = Vec::<Entry<S, V>>::deserialize(deserializer)?;
            let (states, values): (Vec<_>, _) =
                entries.into_iter().map(|entry| (entry.state, entry.value)).unzip();
            Ok(Self { states: Interner::from_distinct(states).map_err(de::Error::custom)?, values })
        }
    }
}

/// What the crate's solvers give the search: like [`memoize`]'s closures, but they may fail,
/// and may keep what they learnt in the first visit to a state for the second.
pub(crate) trait Recurrence {
    type State: Eq + Hash + Debug;
    type Plan;
    type Value;

    /// Passes each state that `state` needs to `need`.
    fn expand(
        &mut self,
        state: &Self::State,
        need: impl FnMut(Self::State) -> Result<()>,
    ) -> Result<Self::Plan>;

    fn combine(
        &mut self,
        state: &Self::State,
        plan: Self::Plan,
        needed: &[&Self::Value],
    ) -> Result<Self::Value>;

    /// The items that a plan keeps on the heap.
    fn plan_items(_: &Self::Plan) -> u64 {
        0
    }

    /// The items that a value keeps on the heap.
    fn value_items(_: &Self::Value) -> u64 {
        0
    }
}

struct Closures<S, V, N, F> {
    needs: N,
    value: F,
    types: PhantomData<fn(S) -> V>,
}

impl<S, V, I, N, F> Recurrence for Closures<S, V, N, F>
where
    S: Eq + Hash + Debug,
    I: IntoIterator<Item = S>,
    N: FnMut(&S) -> I,
    F: FnMut(&S, &[&V]) -> V,
{
    type State = S;
    type Plan = ();
    type Value = V;

    fn expand(&mut self, state: &S, need: impl FnMut(S) -> Result<()>) -> Result<()> {
        (self.needs)(state).into_iter().try_for_each(need)
    }

    fn combine(&mut self, state: &S, (): (), needed: &[&V]) -> Result<V> {
        Ok((self.value)(state, needed))
    }
}

pub(crate) fn evaluate<R: Recurrence>(
    recurrence: &mut R,
    start: R::State,
    meter: &Meter,
) -> Result<Memo<R::State, R::Value>> {
    let mut search = Search {
        recurrence,
        meter,
        states: Interner::new(),
        slots: vec![Slot::Met],
        path: Vec::new(),
        needs: Vec::new(),
        found: Vec::new(),
        heap_items: 0,
    };
    let start = search.states.intern(start)?;
    search.open(start)?;
    while let Some(frame) = search.path.last_mut() {
        match search.needs.get(frame.next_need) {
            Some(&need) => {
                frame.next_need += 1;
                search.visit(need)?;
            }
            None => search.close()?,
        }
    }
    let values = search.slots.into_iter().filter_map(Slot::into_value).collect();
    Ok(Memo { states: search.states, values })
}

struct Search<'a, R: Recurrence> {
    recurrence: &'a mut R,
    meter: &'a Meter,
    states: Interner<R::State>,
    slots: Vec<Slot<R::Value>>,
    path: Vec<Frame<R::Plan>>,
    /// The needs of every state on the path, end to end.
    needs: Vec<u32>,
    /// The needs of the state being opened, before they have numbers.
    found: Vec<R::State>,
    heap_items: u64,
}

enum Slot<V> {
    Met,
    OnPath,
    Done(V),
}

impl<V> Slot<V> {
    fn value(&self) -> Option<&V> {
        if let Self::Done(value) = self { Some(value) } else { None }
    }

    fn into_value(self) -> Option<V> {
        if let Self::Done(value) = self { Some(value) } else { None }
    }
}

struct Frame<P> {
    id: u32,
    plan: P,
    first_need: usize,
    next_need: usize,
}

impl<R: Recurrence> Search<'_, R> {
    fn visit(&mut self, id: u32) -> Result<()> {
        match self.slots[id as usize] {
            Slot::Done(_) => Ok(()),
            Slot::Met => self.open(id),
            Slot::OnPath => {
                let state = excerpt(format_args!("{:?}", self.states.states()[id as usize]));
                let length = 1 + self.path.iter().rev().take_while(|frame| frame.id != id).count();
                Err(Invalid::Cycle { state, length }.into())
            }
        }
    }

    fn open(&mut self, id: u32) -> Result<()> {
        let mut held = self.meter.hold("the search", self.items())?;
        let plan = self.recurrence.expand(&self.states.states()[id as usize], |need| {
            held.add(items_in::<R::State>() + heap_bytes(&need) / BYTES_PER_ITEM)?;
            self.found.push(need);
            self.meter.tick(1)
        })?;
        let first_need = self.needs.len();
        self.states.intern_all(&mut self.found, &mut self.needs, self.meter)?;
        self.slots.resize_with(self.states.states().len(), || Slot::Met);
        self.slots[id as usize] = Slot::OnPath;
        self.heap_items += R::plan_items(&plan);
        self.path.push(Frame { id, plan, first_need, next_need: first_need });
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        let Some(Frame { id, plan, first_need, .. }) = self.path.pop() else {
            return Ok(());
        };
        self.heap_items -= R::plan_items(&plan);
        let needed: Vec<_> = self
            .needs
            .drain(first_need..)
            .filter_map(|need| self.slots[need as usize].value())
            .collect();
        let value = self.recurrence.combine(&self.states.states()[id as usize], plan, &needed)?;
        self.heap_items += R::value_items(&value);
        self.slots[id as usize] = Slot::Done(value);
        self.meter.tick(1)?;
        self.meter.check_size("the search", self.items())
    }

    fn items(&self) -> u64 {
        self.slots.len() as u64 * items_in::<(R::State, Slot<R::Value>)>()
            + self.path.len() as u64 * items_in::<Frame<R::Plan>>()
            + self.needs.len() as u64 / 4
            + self.states.heap_bytes() / BYTES_PER_ITEM
            + self.heap_items
    }
}

//! The minimum excludant, or *mex* (Sprague 1935, Grundy 1939): the least value missing from a list.

/// Scratch space for many lists in turn. Each has a stamp of its own, so nothing is ever cleared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mex {
    /// For each value, the stamp of the latest list that had it.
    seen_in: Vec<u64>,
    stamp: u64,
}

impl Mex {
    /// The mex of `values`, of which there are at most `count`.
    #[inline]
    pub fn of(&mut self, count: usize, values: impl Iterator<Item = usize>) -> usize {
        // The mex is at most `count`. Higher values share a spare place.
        let spare = count + 1;
        if self.seen_in.len() <= spare {
            self.seen_in.resize(spare + 1, 0);
        }
        self.stamp += 1;
        let (seen_in, stamp) = (&mut self.seen_in[..=spare], self.stamp);
        values.for_each(|value| seen_in[value.min(spare)] = stamp);
        seen_in.iter().take_while(|&&seen| seen == stamp).count()
    }
}

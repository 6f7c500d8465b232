//! What is known of a part's Grundy value.

/// Values are tested one at a time below this. Each test is a pass over the moves, so for a larger
/// value the definition is quicker.
pub(super) const SMALL: u32 = 16;

/// A bit for each small value, and one for all the others together.
const ALL: u32 = (2 << SMALL) - 1;

/// Marks a value that is known. It is also a bound on every value, and every sum of values.
pub(super) const EXACT: u32 = 1 << 30;

/// The values that a part may still have. The bits are those of the values that are ruled out, or
/// else `EXACT` and the value itself. So zero knows nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidates(pub u32);

impl Candidates {
    pub fn only(value: u32) -> Self {
        Self(EXACT | value)
    }

    #[inline]
    pub fn exact(self) -> Option<u32> {
        self.0.checked_sub(EXACT)
    }

    /// Whether the part has `value`, if that is known.
    #[inline]
    pub fn is(self, value: u32) -> Option<bool> {
        match self.exact() {
            Some(exact) => Some(exact == value),
            None => (self.0 >> value.min(SMALL) & 1 == 1).then_some(false),
        }
    }

    /// The bits of the values that are possible, while there are several.
    #[inline]
    fn possible(self) -> u32 {
        ALL & !self.0
    }

    /// Whether nothing is left, which takes a game that contradicts itself.
    pub fn is_empty(self) -> bool {
        self.0 == ALL
    }

    /// Rules out the values of these bits. The value must not be known yet.
    #[inline]
    #[must_use]
    pub fn without(self, values: u32) -> Self {
        let left = Self(self.0 | values & ALL);
        let least = left.possible().trailing_zeros();
        if least < SMALL && left.possible().is_power_of_two() { Self::only(least) } else { left }
    }

    /// The next value to look for among the moves, or [`SMALL`] if only large ones are left.
    ///
    /// One move to the `goal` settles that the part does not have it, so that comes first.
    #[inline]
    pub fn next_test(self, goal: Option<u32>) -> u32 {
        let is_untested = |&goal: &u32| self.possible() >> goal > 1;
        goal.filter(is_untested).unwrap_or(self.possible().trailing_zeros())
    }
}

/// The bits of the values above `value`.
#[inline]
pub(super) fn above(value: u32) -> u32 {
    !1 << value.min(SMALL)
}

//! A face of a polytope, cut down one label at a time.

use super::dictionary::Dictionary;
use super::grid::Range;
use crate::Result;
use crate::limits::Meter;

/// Pivots that go nowhere before Bland's rule takes over from the steepest column.
const PATIENCE: usize = 8;

/// The vertices of a polytope at which some labels are tight, and some others are not.
#[derive(Clone, Debug)]
pub(in super::super) struct Face {
    dictionary: Dictionary,
    statuses: Vec<Status>,
}

/// What is known of a label's variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Open,
    /// Only vertices where it is positive count.
    Positive,
    /// It is zero, and its column is gone.
    Fixed,
    /// It is zero because others are, and its row is gone.
    Vanished,
}

/// What is left to do in listing the vertices of a face.
pub(in super::super) enum Remainder {
    /// Split the vertices into those where this label is tight, and the rest.
    Split(usize),
    /// The dictionary's vertex is the only one.
    Vertex,
    Empty,
}

impl Face {
    pub(super) fn whole(dictionary: Dictionary) -> Self {
        let labels = dictionary.basic().len() + dictionary.nonbasic().len();
        Self { dictionary, statuses: vec![Status::Open; labels] }
    }

    /// The items that this counts for against the size limit.
    pub fn items(&self) -> u64 {
        self.dictionary.items() + self.statuses.len() as u64
    }

    #[inline]
    pub fn is_tight(&self, label: usize) -> bool {
        matches!(self.statuses[label], Status::Fixed | Status::Vanished)
    }

    /// For each label, whether it is among those that define the dictionary's vertex.
    pub fn cobasis(&self) -> Vec<bool> {
        let mut cobasis: Vec<_> = self.statuses.iter().map(|&s| s == Status::Fixed).collect();
        self.dictionary.nonbasic().iter().for_each(|&label| cobasis[label] = true);
        cobasis
    }

    /// Whether the dictionary's vertex has more tight labels than it needs.
    pub fn is_degenerate_here(&self) -> bool {
        self.statuses.contains(&Status::Vanished)
            || (0..self.dictionary.basic().len()).any(|row| self.dictionary.is_zero(row))
    }

    /// Leaves out the vertices at which `label` is tight.
    pub fn loosen(&mut self, label: usize) {
        self.statuses[label] = Status::Positive;
    }

    /// Leaves only the vertices at which `label` is tight, by minimising its variable. If it cannot
    /// be tight, returns `false` and leaves the face the same, though at another vertex.
    pub fn tighten(&mut self, label: usize, reach: &[f64], meter: &Meter) -> Result<bool> {
        if self.statuses[label] != Status::Open {
            return Ok(self.is_tight(label));
        }
        let dictionary = &mut self.dictionary;
        let place_in = |labels: &[usize]| labels.iter().position(|&other| other == label);
        let Some(row) = place_in(dictionary.basic()) else {
            place_in(dictionary.nonbasic()).map(|column| dictionary.remove_column(column));
            self.statuses[label] = Status::Fixed;
            return Ok(true);
        };
        let mut stalls = 0;
        let last_column = loop {
            if dictionary.is_zero(row) {
                break dictionary.moving_column(row);
            }
            let column = if stalls < PATIENCE {
                dictionary.steepest_column(row, reach)
            } else {
                dictionary.first_lowering_column(row)
            };
            let Some(column) = column else { return Ok(false) };
            match dictionary.blocking_row(column, row) {
                Some(blocking) if blocking != row => {
                    stalls = if dictionary.is_zero(blocking) { stalls + 1 } else { 0 };
                    dictionary.pivot(blocking, column, meter)?;
                }
                _ => break Some(column),
            }
        };
        self.statuses[label] = if let Some(column) = last_column {
            dictionary.pivot_out(row, column, meter)?;
            Status::Fixed
        } else {
            dictionary.remove_row(row);
            Status::Vanished
        };
        Ok(true)
    }

    /// Removes the rows whose signs settle them, and passes on each label that can never be tight.
    /// Returns `false` if a loosened label turns out to be tight everywhere.
    pub fn simplify(&mut self, mut never_tight: impl FnMut(usize)) -> bool {
        let mut row = 0;
        while row < self.dictionary.basic().len() {
            match self.dictionary.range(row) {
                Range::Positive => {
                    let label = self.dictionary.remove_row(row);
                    self.statuses[label] = Status::Positive;
                    never_tight(label);
                }
                Range::Zero if self.vanish(row) => row = 0,
                Range::Zero => return false,
                Range::PositiveHere | Range::ZeroHere => row += 1,
            }
        }
        true
    }

    /// A row that is zero and cannot rise holds at zero every column that would lower it.
    fn vanish(&mut self, row: usize) -> bool {
        let mut settle = |label: usize, status| {
            std::mem::replace(&mut self.statuses[label], status) == Status::Open
        };
        while let Some(column) = self.dictionary.moving_column(row) {
            if !settle(self.dictionary.remove_column(column), Status::Fixed) {
                return false;
            }
        }
        settle(self.dictionary.remove_row(row), Status::Vanished)
    }

    /// Each wanted label in the basis, with a guess at how hard it is to make tight.
    #[inline]
    pub fn distances(
        &self,
        reach: &[f64],
        wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = (usize, f64)> {
        let rows =
            self.dictionary.basic().iter().enumerate().filter(move |&(_, &label)| wanted(label));
        rows.map(|(row, &label)| (label, self.dictionary.distance_to_zero(row, reach)))
    }

    /// Any other vertex is tight at some label that is positive at this one. So once all of those
    /// are loosened, no other is left.
    pub fn remainder(&self) -> Remainder {
        let mut stands =
            self.dictionary.nonbasic().iter().all(|&l| self.statuses[l] == Status::Open);
        for (row, &label) in self.dictionary.basic().iter().enumerate() {
            match (self.statuses[label], self.dictionary.is_zero(row)) {
                (Status::Open, false) => return Remainder::Split(label),
                (Status::Positive, true) => stands = false,
                _ => {}
            }
        }
        if stands { Remainder::Vertex } else { Remainder::Empty }
    }
}

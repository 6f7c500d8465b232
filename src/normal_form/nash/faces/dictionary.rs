//! A simplex dictionary that keeps its numbers in the narrowest integers that are safe.

use num_bigint::BigInt;

use super::entry::Entry;
use super::grid::{Everywhere, Grid};
use crate::limits::Meter;
use crate::number::Wide;
use crate::{Rational, Result};

/// A vertex of a polytope, with every variable written in terms of those that are zero there.
#[derive(Clone, Debug)]
pub(super) struct Dictionary {
    /// The label of each row's variable.
    basic: Vec<usize>,
    /// The label of each column's variable.
    nonbasic: Vec<usize>,
    numbers: Numbers,
}

#[derive(Clone, Debug)]
enum Numbers {
    Bits64(Grid<Wide<1>>),
    Bits128(Grid<Wide<2>>),
    Bits192(Grid<Wide<3>>),
    Bits256(Grid<Wide<4>>),
    Bits512(Grid<Wide<8>>),
    Unbounded(Grid<BigInt>),
}

use Numbers::{Bits64, Bits128, Bits192, Bits256, Bits512, Unbounded};

/// Evaluates `$body` on the grid, whatever its type.
macro_rules! with {
    ($grid:ident = $numbers:expr, $body:expr) => {
        match $numbers {
            Bits64($grid) => $body,
            Bits128($grid) => $body,
            Bits192($grid) => $body,
            Bits256($grid) => $body,
            Bits512($grid) => $body,
            Unbounded($grid) => $body,
        }
    };
}

impl Numbers {
    /// Widens until the next pivot is exact, or narrows if there is much room to spare.
    #[inline]
    fn fit(&mut self) {
        let needed = with!(grid = &*self, grid.bits_needed());
        loop {
            *self = match (&*self, needed) {
                (Bits64(grid), 65..) => Bits128(grid.converted(Wide::resized)),
                (Bits128(grid), 129..) => Bits192(grid.converted(Wide::resized)),
                (Bits192(grid), 193..) => Bits256(grid.converted(Wide::resized)),
                (Bits256(grid), 257..) => Bits512(grid.converted(Wide::resized)),
                (Bits512(grid), 513..) => Unbounded(grid.converted(Entry::to_big)),
                (Unbounded(grid), ..=512) => Bits512(grid.converted(Entry::from_big)),
                (Bits512(grid), ..=256) => Bits256(grid.converted(Wide::resized)),
                (Bits256(grid), ..=192) => Bits192(grid.converted(Wide::resized)),
                (Bits192(grid), ..=128) => Bits128(grid.converted(Wide::resized)),
                (Bits128(grid), ..=48) => Bits64(grid.converted(Wide::resized)),
                _ => return,
            }
        }
    }
}

impl Dictionary {
    /// The origin of `{x ≥ 0 : Σ x[i] × variables[i] ≤ 1}`, with the labels of the slacks and of
    /// `x`.
    pub fn at_origin(variables: &[Vec<BigInt>], basic: Vec<usize>, nonbasic: Vec<usize>) -> Self {
        let mut numbers = Unbounded(Grid::of_slacks(variables));
        numbers.fit();
        Self { basic, nonbasic, numbers }
    }

    /// Only these rows and columns.
    pub fn part(&self, rows: &[usize], columns: &[usize]) -> Self {
        Self {
            basic: rows.iter().map(|&row| self.basic[row]).collect(),
            nonbasic: columns.iter().map(|&column| self.nonbasic[column]).collect(),
            numbers: match &self.numbers {
                Bits64(grid) => Bits64(grid.part(rows, columns)),
                Bits128(grid) => Bits128(grid.part(rows, columns)),
                Bits192(grid) => Bits192(grid.part(rows, columns)),
                Bits256(grid) => Bits256(grid.part(rows, columns)),
                Bits512(grid) => Bits512(grid.part(rows, columns)),
                Unbounded(grid) => Unbounded(grid.part(rows, columns)),
            },
        }
    }

    #[inline]
    pub fn basic(&self) -> &[usize] {
        &self.basic
    }

    #[inline]
    pub fn nonbasic(&self) -> &[usize] {
        &self.nonbasic
    }

    /// The items that this counts for against the size limit.
    pub fn items(&self) -> u64 {
        with!(grid = &self.numbers, grid.items())
    }

    /// The value of the variable of `row`, times a factor that all rows share.
    pub fn weight(&self, row: usize) -> Rational {
        with!(grid = &self.numbers, grid.constant(row).to_rational())
    }

    #[inline]
    pub fn is_zero(&self, row: usize) -> bool {
        with!(grid = &self.numbers, grid.constant(row).is_zero())
    }

    /// The first row from `start` whose signs settle it.
    #[inline]
    pub fn settled_row(&self, start: usize) -> Option<(usize, Everywhere)> {
        with!(grid = &self.numbers, grid.settled_row(start))
    }

    /// The last column on which `row` depends.
    #[inline]
    pub fn moving_column(&self, row: usize) -> Option<usize> {
        with!(grid = &self.numbers, grid.coefficients(row).iter().rposition(|c| !c.is_zero()))
    }

    /// The column that seems to lower `row` most. `reach` is how far each label's variable can go.
    #[inline]
    pub fn steepest_column(&self, row: usize, reach: &[f64]) -> Option<usize> {
        with!(grid = &self.numbers, grid.steepest_column(row, self.reaches(reach)))
    }

    /// The column of least label that lowers `row`: Bland's rule, which cannot cycle.
    pub fn first_lowering_column(&self, row: usize) -> Option<usize> {
        let lowers =
            |&c: &usize| with!(grid = &self.numbers, grid.coefficients(row)[c].is_negative());
        (0..self.nonbasic.len()).filter(lowers).min_by_key(|&column| self.nonbasic[column])
    }

    /// The row that reaches zero first as `column` rises: among equals `wanted`, or the least
    /// label.
    #[inline]
    pub fn blocking_row(&self, column: usize, wanted: usize) -> Option<usize> {
        let rank = |row| if row == wanted { 0 } else { 1 + self.basic[row] };
        with!(grid = &self.numbers, grid.blocking_row(column, rank))
    }

    /// Visits each wanted label that is positive here, with a guess at how far it is from zero.
    #[inline]
    pub fn distances(
        &self,
        reach: &[f64],
        wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, f64),
    ) {
        with!(
            grid = &self.numbers,
            for (row, &label) in self.basic.iter().enumerate() {
                if wanted(label) & !grid.constant(row).is_zero() {
                    visit(label, grid.distance_to_zero(row, self.reaches(reach)));
                }
            }
        )
    }

    /// How far each column's variable can go.
    #[inline]
    fn reaches(&self, reach: &[f64]) -> impl Iterator<Item = f64> {
        self.nonbasic.iter().map(|&label| reach[label])
    }

    /// Exchanges the variables of `row` and `column`.
    pub fn pivot(&mut self, row: usize, column: usize, meter: &Meter) -> Result<()> {
        self.numbers.fit();
        std::mem::swap(&mut self.basic[row], &mut self.nonbasic[column]);
        with!(grid = &mut self.numbers, grid.pivot(row, column, false, meter))
    }

    /// A pivot, and then [`remove_column`](Self::remove_column), in one pass.
    pub fn pivot_out(&mut self, row: usize, column: usize, meter: &Meter) -> Result<()> {
        self.numbers.fit();
        self.basic[row] = self.nonbasic.swap_remove(column);
        with!(grid = &mut self.numbers, grid.pivot(row, column, true, meter))
    }

    /// Forgets a row, whose place the last one takes. Returns its label.
    #[inline]
    pub fn remove_row(&mut self, row: usize) -> usize {
        with!(grid = &mut self.numbers, grid.remove_row(row));
        self.basic.swap_remove(row)
    }

    /// Keeps a column's variable at zero for good. The last takes its place. Returns its label.
    #[inline]
    pub fn remove_column(&mut self, column: usize) -> usize {
        with!(grid = &mut self.numbers, grid.remove_column(column));
        self.nonbasic.swap_remove(column)
    }
}

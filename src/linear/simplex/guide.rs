//! The simplex method in rounded numbers. It only suggests a basis.
//!
//! The primal and the dual method are one routine, seen from either side of the tableau. Each
//! repairs the negative margins on one side, by the steepest edge, while it keeps a perturbed copy
//! of the other side's margins positive. The perturbation prevents stalling.

use super::table::Table;
use super::{Problem, Variable};
use crate::Result;
use crate::limits::Meter;
use crate::linear::{Axis, Submatrix};
use crate::number::splitmix64;

/// Far more than any sound run takes.
const PIVOTS_PER_LINE: usize = 20;

/// An approximate dictionary. The basic variables are on its rows, and the others on its columns.
pub struct Guide<T: Table> {
    table: T,
    edges: [Edge<T::Number>; 2],
    pivots: usize,
    /// Less than this is taken for zero, in a margin or in a pivot. About 10^-9 for floats.
    tolerance: f64,
}

pub struct Suggestion {
    pub basis: Submatrix,
    /// If there seems to be no optimum, the variable that shows why.
    pub witness: Option<Variable>,
}

struct Edge<N> {
    variables: Vec<Variable>,
    /// The values of the rows, or the prices of the columns. At the optimum none is negative.
    margins: Vec<N>,
    /// Free variables stay basic, and the slacks of equations stay out.
    is_movable: Vec<bool>,
}

impl<T: Table> Guide<T> {
    /// The dictionary in which only slacks are basic.
    pub fn new(problem: &Problem, table: T, [values, prices]: [Vec<T::Number>; 2]) -> Self {
        let edge = |side, margins: Vec<_>| {
            let variables: Vec<_> =
                (0..margins.len()).map(|index| Variable::of_line(side, index)).collect();
            let is_movable = variables.iter().map(|&variable| problem.is_plain(variable)).collect();
            Edge { variables, margins, is_movable }
        };
        let tolerance = 0.5f64.powi(table.precision() as i32 * 4 / 7);
        Self {
            table,
            edges: [edge(Axis::Rows, values), edge(Axis::Columns, prices)],
            pivots: 0,
            tolerance,
        }
    }

    /// Moves from the first dictionary to `basis`, or as near as sound pivots allow.
    pub fn move_to(&mut self, basis: &Submatrix, meter: &Meter) -> Result<()> {
        let mut rows = basis.rows.clone();
        for &column in &basis.columns {
            let entries = self.table.line(Axis::Columns, column);
            let choices = rows.iter().map(|&row| self.table.float(&entries[row]));
            if let Some(place) = self.soundest(choices.enumerate()) {
                self.pivot(Axis::Columns, column, entries, rows.swap_remove(place), meter)?;
            }
        }
        for side in [Axis::Columns, Axis::Rows] {
            for index in 0..self.edge(side).variables.len() {
                if self.is_misplaced(side, index) {
                    self.place(side, index, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Whether this is a free variable outside the basis, or an equation's slack inside it.
    fn is_misplaced(&self, side: Axis, index: usize) -> bool {
        let edge = self.edge(side);
        !edge.is_movable[index] && edge.variables[index] == Variable::of_line(side, index)
    }

    fn place(&mut self, side: Axis, index: usize, meter: &Meter) -> Result<()> {
        let entries = self.table.line(side, index);
        let can_trade = |&across: &usize| {
            self.edge(side.other()).is_movable[across] || self.is_misplaced(side.other(), across)
        };
        let choices = (0..entries.len())
            .filter(can_trade)
            .map(|across| (across, self.table.float(&entries[across])));
        match self.soundest(choices) {
            Some(across) => self.pivot(side, index, entries, across, meter),
            None => Ok(()),
        }
    }

    /// Replaces the margins on one side.
    pub fn set_margins(&mut self, side: Axis, margin: impl Fn(Variable) -> T::Number) {
        let edge = &mut self.edges[side as usize];
        edge.margins = edge.variables.iter().map(|&variable| margin(variable)).collect();
    }

    pub fn suggest(mut self, meter: &Meter) -> Result<Suggestion> {
        // Each pass repairs what the one before left behind, and resolves a float's worth of bits.
        for pass in 0..2 + self.table.precision() as i32 / 32 {
            let perturbation = self.tolerance * 128f64.powi(1 - pass.min(2));
            for side in [Axis::Rows, Axis::Columns] {
                if let Some(witness) = self.repair(side, perturbation, meter)? {
                    return Ok(Suggestion { basis: self.basis(), witness: Some(witness) });
                }
            }
        }
        Ok(Suggestion { basis: self.basis(), witness: None })
    }

    fn basis(&self) -> Submatrix {
        let moved = |side: Axis| {
            let variables = self.edge(side.other()).variables.iter();
            let mut lines: Vec<_> =
                variables.filter_map(|variable| variable.line_on(side)).collect();
            lines.sort_unstable();
            lines
        };
        Submatrix { rows: moved(Axis::Rows), columns: moved(Axis::Columns) }
    }

    /// Pivots until no margin on `side` is negative: the dual method for rows, the primal for columns.
    fn repair(&mut self, side: Axis, perturbation: f64, meter: &Meter) -> Result<Option<Variable>> {
        if self.shortfalls(side).next().is_none() {
            return Ok(None);
        }
        let jitter = |index: usize| {
            perturbation * (1.0 + splitmix64((self.pivots + index) as u64) as f64 / u64::MAX as f64)
        };
        let margins = self.edge(side.other()).margins.iter().enumerate();
        let mut guards: Vec<_> =
            margins.map(|(index, margin)| self.table.raised(margin, jitter(index))).collect();
        let slack = perturbation / 16.0;
        let most_pivots =
            PIVOTS_PER_LINE * self.edges.iter().map(|edge| edge.margins.len()).sum::<usize>();
        while self.pivots < most_pivots
            && let Some(index) = self.steepest(side)
        {
            let entries = self.table.line(side, index);
            let Some(across) = self.first_to_block(side.other(), &guards, &entries, slack) else {
                let edge = &mut self.edges[side as usize];
                // A small shortfall that no pivot can repair is rounding error.
                if self.table.float(&edge.margins[index]) < -128.0 * self.tolerance {
                    return Ok(Some(edge.variables[index]));
                }
                edge.margins[index] = self.table.raised(&edge.margins[index], 0.0);
                continue;
            };
            if self.table.float(&guards[across]) < slack {
                guards[across] = self.table.raised(&guards[across], slack);
            }
            self.table.advance(side.other(), &mut guards, &entries, across);
            self.pivot(side, index, entries, across, meter)?;
        }
        Ok(None)
    }

    fn shortfalls(&self, side: Axis) -> impl Iterator<Item = (usize, f64)> {
        let Edge { margins, is_movable, .. } = self.edge(side);
        let shortfalls = margins.iter().map(|margin| -self.table.float(margin)).enumerate();
        shortfalls.filter(|&(index, shortfall)| shortfall > self.tolerance && is_movable[index])
    }

    fn steepest(&mut self, side: Axis) -> Option<usize> {
        let lengths = self.table.squared_lengths(side);
        let slopes = self
            .shortfalls(side)
            .map(|(index, shortfall)| (index, shortfall / (1.0 + lengths[index]).sqrt()));
        slopes.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Harris's ratio test: of the guards on `side` that reach zero first, give or take `slack`,
    /// the one with the soundest pivot.
    fn first_to_block(
        &self,
        side: Axis,
        guards: &[T::Number],
        entries: &[T::Number],
        slack: f64,
    ) -> Option<usize> {
        let sign = if side == Axis::Rows { 1.0 } else { -1.0 };
        let rate =
            |(entry, &is_movable)| if is_movable { sign * self.table.float(entry) } else { 0.0 };
        let rates = entries.iter().zip(&self.edge(side).is_movable).map(rate);
        let approaches = rates.zip(guards.iter().map(|guard| self.table.float(guard).max(0.0)));
        let reach = |(rate, guard)| {
            if rate > self.tolerance { (guard + slack) / rate } else { f64::INFINITY }
        };
        let step = approaches.clone().map(reach).fold(f64::INFINITY, f64::min)
            * (1.0 + 4.0 * f64::EPSILON);
        let blocking = approaches
            .enumerate()
            .filter(|&(_, (rate, guard))| (rate > 0.0) & (guard <= step * rate));
        self.soundest(blocking.map(|(index, (rate, _))| (index, rate)))
    }

    /// The index of the largest entry, unless all are too small to pivot on.
    fn soundest(&self, entries: impl Iterator<Item = (usize, f64)>) -> Option<usize> {
        let mut best = (None, self.tolerance);
        for (index, entry) in entries {
            if entry.abs() > best.1 {
                best = (Some(index), entry.abs());
            }
        }
        best.0
    }

    /// Pivots where the line at `index` on `side`, which holds `entries`, meets the line `across`.
    fn pivot(
        &mut self,
        side: Axis,
        index: usize,
        entries: Vec<T::Number>,
        across: usize,
        meter: &Meter,
    ) -> Result<()> {
        let crossing = self.table.line(side.other(), across);
        let (row_entries, column_entries) =
            if side == Axis::Rows { (entries, crossing) } else { (crossing, entries) };
        let (row, column) = side.cell(index, across);
        let [rows, columns] = &mut self.edges;
        self.table.advance(Axis::Rows, &mut rows.margins, &column_entries, row);
        self.table.advance(Axis::Columns, &mut columns.margins, &row_entries, column);
        std::mem::swap(&mut rows.variables[row], &mut columns.variables[column]);
        std::mem::swap(&mut rows.is_movable[row], &mut columns.is_movable[column]);
        self.pivots += 1;
        self.table.exchange((row, column), &row_entries, &column_entries, meter)
    }

    fn edge(&self, side: Axis) -> &Edge<T::Number> {
        &self.edges[side as usize]
    }
}

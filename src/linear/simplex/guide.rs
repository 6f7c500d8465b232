//! The simplex method in floats. It only suggests a basis.
//!
//! The primal and the dual method are one routine, seen from either side of the tableau. Each
//! repairs the negative margins on one side, by the steepest edge, while it keeps a perturbed copy
//! of the other side's margins positive. The perturbation prevents stalling.

use super::tableau::{Tableau, subtract_multiple};
use super::{Problem, Variable};
use crate::Result;
use crate::limits::Meter;
use crate::linear::{Selection, Side};
use crate::number::scramble;

/// A margin above minus this counts as met.
const TOLERANCE: f64 = 1e-9;
/// A shortfall that no pivot can repair is taken for rounding error up to this size.
const NOISE: f64 = 1e-7;
const SMALLEST_PIVOT: f64 = 1e-9;
/// Each pass repairs what the perturbation of the one before left behind.
const PERTURBATIONS: [f64; 3] = [1e-7, 1e-9, 1e-11];
/// Far more than any sound run takes.
const PIVOTS_PER_LINE: usize = 30;

/// A float dictionary. The basic variables are on its rows, and the others on its columns.
pub struct Guide {
    tableau: Tableau,
    sides: [Edge; 2],
    pivots: usize,
}

struct Edge {
    variables: Vec<Variable>,
    /// The values of the rows, or the prices of the columns. At the optimum none is negative.
    margins: Vec<f64>,
    /// Free variables stay basic, and the slacks of equations stay out.
    is_movable: Vec<bool>,
}

impl Guide {
    /// The dictionary in which only slacks are basic.
    pub fn new(problem: &Problem, tableau: Tableau, margins: [Vec<f64>; 2]) -> Self {
        let edge = |side, margins: Vec<f64>| {
            let variables: Vec<_> =
                (0..margins.len()).map(|index| Variable::of_line(side, index)).collect();
            let is_movable = variables.iter().map(|&variable| problem.is_plain(variable)).collect();
            Edge { variables, margins, is_movable }
        };
        let [values, prices] = margins;
        Self { tableau, sides: [edge(Side::Rows, values), edge(Side::Columns, prices)], pivots: 0 }
    }

    /// Moves from the first dictionary to `basis`, or as near as sound pivots allow.
    pub fn move_to(&mut self, basis: &Selection, meter: &Meter) -> Result<()> {
        let mut rows = basis.rows.clone();
        for &column in &basis.columns {
            let entries = self.tableau.line(Side::Columns, column);
            if let Some(place) = largest((0..rows.len()).map(|place| (place, entries[rows[place]])))
            {
                self.pivot(Side::Columns, column, entries, rows.swap_remove(place), meter)?;
            }
        }
        for side in [Side::Columns, Side::Rows] {
            for index in 0..self.edge(side).variables.len() {
                if self.is_misplaced(side, index) {
                    self.place(side, index, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Whether this is a free variable outside the basis, or an equation's slack inside it.
    fn is_misplaced(&self, side: Side, index: usize) -> bool {
        let edge = self.edge(side);
        !edge.is_movable[index] && edge.variables[index] == Variable::of_line(side, index)
    }

    fn place(&mut self, side: Side, index: usize, meter: &Meter) -> Result<()> {
        let entries = self.tableau.line(side, index);
        let can_trade = |&(across, _): &(usize, f64)| {
            self.edge(side.other()).is_movable[across] || self.is_misplaced(side.other(), across)
        };
        match largest(entries.iter().copied().enumerate().filter(can_trade)) {
            Some(across) => self.pivot(side, index, entries, across, meter),
            None => Ok(()),
        }
    }

    /// Replaces the margins on one side.
    pub fn set_margins(&mut self, side: Side, margin: impl Fn(Variable) -> f64) {
        let edge = &mut self.sides[side as usize];
        edge.margins = edge.variables.iter().map(|&variable| margin(variable)).collect();
    }

    /// Seeks the optimum. If there seems to be none, it returns the variable that shows why.
    pub fn optimize(&mut self, meter: &Meter) -> Result<Option<Variable>> {
        for perturbation in PERTURBATIONS {
            for side in [Side::Rows, Side::Columns] {
                if let Some(witness) = self.repair(side, perturbation, meter)? {
                    return Ok(Some(witness));
                }
            }
        }
        Ok(None)
    }

    pub fn basis(&self) -> Selection {
        let moved = |side: Side| {
            let variables = self.edge(side.other()).variables.iter();
            let mut lines: Vec<_> =
                variables.filter_map(|variable| variable.line_on(side)).collect();
            lines.sort_unstable();
            lines
        };
        Selection { rows: moved(Side::Rows), columns: moved(Side::Columns) }
    }

    /// Pivots until no margin on `side` is negative: the dual simplex for rows, the primal for columns.
    fn repair(&mut self, side: Side, perturbation: f64, meter: &Meter) -> Result<Option<Variable>> {
        if self.edge(side).shortfalls().next().is_none() {
            return Ok(None);
        }
        let jitter = |index: usize| {
            perturbation * (1.0 + scramble((self.pivots + index) as u64) as f64 / u64::MAX as f64)
        };
        let margins = self.edge(side.other()).margins.iter().enumerate();
        let mut guards: Vec<_> =
            margins.map(|(index, margin)| margin.abs() + jitter(index)).collect();
        let most_pivots =
            PIVOTS_PER_LINE * self.sides.iter().map(|edge| edge.margins.len()).sum::<usize>();
        while self.pivots < most_pivots {
            let Some(index) = self.steepest(side) else { break };
            let entries = self.tableau.line(side, index);
            let sign = if side == Side::Columns { 1.0 } else { -1.0 };
            let Some(across) = self.edge(side.other()).first_to_block(
                &guards,
                &entries,
                sign,
                perturbation / 16.0,
            ) else {
                let edge = &mut self.sides[side as usize];
                if edge.margins[index] < -NOISE {
                    return Ok(Some(edge.variables[index]));
                }
                edge.margins[index] = 0.0;
                continue;
            };
            guards[across] = guards[across].max(perturbation / 16.0);
            advance(&mut guards, &entries, across, sign);
            self.pivot(side, index, entries, across, meter)?;
        }
        Ok(None)
    }

    fn steepest(&mut self, side: Side) -> Option<usize> {
        let lengths = self.tableau.squared_lengths(side);
        let slopes = self
            .edge(side)
            .shortfalls()
            .map(|(index, margin)| (index, margin * margin / (1.0 + lengths[index])));
        slopes.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// Pivots where the line at `index` on `side`, which holds `entries`, meets the line `across`.
    fn pivot(
        &mut self,
        side: Side,
        index: usize,
        entries: Vec<f64>,
        across: usize,
        meter: &Meter,
    ) -> Result<()> {
        let crossing = self.tableau.line(side.other(), across);
        let (row_entries, column_entries) =
            if side == Side::Rows { (entries, crossing) } else { (crossing, entries) };
        let (row, column) = side.cell(index, across);
        self.tableau.pivot((row, column), &row_entries, &column_entries);
        let [rows, columns] = &mut self.sides;
        advance(&mut rows.margins, &column_entries, row, 1.0);
        advance(&mut columns.margins, &row_entries, column, -1.0);
        std::mem::swap(&mut rows.variables[row], &mut columns.variables[column]);
        std::mem::swap(&mut rows.is_movable[row], &mut columns.is_movable[column]);
        self.pivots += 1;
        meter.tick(self.tableau.cost())
    }

    fn edge(&self, side: Side) -> &Edge {
        &self.sides[side as usize]
    }
}

impl Edge {
    fn shortfalls(&self) -> impl Iterator<Item = (usize, f64)> {
        self.margins
            .iter()
            .copied()
            .enumerate()
            .filter(|&(index, margin)| margin < -TOLERANCE && self.is_movable[index])
    }

    /// Harris's ratio test: of the guards that reach zero first, give or take `slack`, the one
    /// with the largest pivot.
    fn first_to_block(
        &self,
        guards: &[f64],
        entries: &[f64],
        sign: f64,
        slack: f64,
    ) -> Option<usize> {
        let rates = entries
            .iter()
            .zip(&self.is_movable)
            .map(|(entry, &is_movable)| if is_movable { sign * entry } else { 0.0 });
        let reach = |(rate, guard): (f64, &f64)| {
            if rate > SMALLEST_PIVOT { (guard.max(0.0) + slack) / rate } else { f64::INFINITY }
        };
        let step = rates.clone().zip(guards).map(reach).fold(f64::INFINITY, f64::min);
        largest(
            rates
                .enumerate()
                .filter(|&(index, rate)| (rate > 0.0) & (guards[index] <= step * rate)),
        )
    }
}

/// Carries margins through a pivot at `index` of the line with these `entries`.
fn advance(margins: &mut [f64], entries: &[f64], index: usize, sign: f64) {
    let step = margins[index] / entries[index];
    subtract_multiple(margins, step, entries);
    margins[index] = sign * step;
}

/// The index of the entry that makes the soundest pivot, if any is sound.
fn largest(entries: impl Iterator<Item = (usize, f64)>) -> Option<usize> {
    let mut best = (None, SMALLEST_PIVOT);
    for (index, entry) in entries {
        if entry.abs() > best.1 {
            best = (Some(index), entry.abs());
        }
    }
    best.0
}

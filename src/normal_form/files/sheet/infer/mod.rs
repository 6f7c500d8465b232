//! All that the reader guesses, in the order of `docs/files.md`. An option that is set skips its
//! guess, and a doubt is a question for the caller.

mod ask;
mod block;
mod chart;
mod edges;
mod extent;
mod header;
mod list;
mod margins;
mod markdown;
mod marks;
mod notation;
mod separator;
mod series;
mod summaries;
mod two_cell_pairs;

pub(super) use separator::sheet;

use super::CsvOptions;
use super::cell::{Cell, EMPTY, Kind, Place, Question, Row, SPACES, Sheet};
use super::labels::{heads_remarks, is_guarded, is_heading, is_summary, unguarded};
use super::numeral::{Form, Notation, is_digits, slashed, why_not_a_payoff};
use super::plan::{Plan, Source, Strategy};
use super::rows::Splitter;
use crate::Result;
use crate::normal_form::files::budget::Budget;
use crate::normal_form::files::{fault, line_after};
use extent::Extent;
use series::Series;

/// What each cell of `sheet` is.
pub(super) fn plan(sheet: &mut Sheet<'_>, options: &CsvOptions, budget: &Budget) -> Result<Plan> {
    marks::mark(sheet, budget)?;
    let extent = &Extent::find(sheet, options)?;
    let mut plan = match list::plan(extent, budget)? {
        Some(plan) => plan,
        None => grid(extent, budget)?,
    };
    plan.aside[1].sort_unstable();
    plan.notation = notation::choose(extent, &plan, budget)?;
    chart::fill_gaps(extent, &mut plan, budget)?;
    Ok(plan)
}

/// The plan of a table with a row for each strategy of one player, and a column for the other's.
fn grid(extent: &Extent<'_>, budget: &Budget) -> Result<Plan> {
    let mut plan = edges::plan(extent)?;
    summaries::leave_out(extent, &mut plan, budget)?;
    edges::check_labels(extent, &plan)?;
    let [rows, columns] = &plan.strategies;
    let places = rows.iter().flat_map(|row| columns.iter().map(|column| [row.line, column.line]));
    let is_gap = |place| extent.sheet.cell(place).kind == Kind::Gap;
    let source = |place| if is_gap(place) { Source::Even(place) } else { Source::Written(place) };
    plan.sources = places.map(source).collect();
    Ok(plan)
}

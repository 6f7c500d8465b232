//! Which row names the columns.

use super::CsvOptions;
use super::cell::{Cell, Kind, Row};
use super::names::is_heading;
use super::options::Question;
use super::outline::{Outline, misshapen};
use super::series::Series;
use crate::Result;
use crate::normal_form::files::fault;

#[derive(Clone, Copy)]
pub(super) enum Header<'a> {
    /// The row above the grid.
    Above(&'a Row<'a>),
    /// The row above the grid, with no cell over the row labels, as R writes it.
    OneShort(&'a Row<'a>),
    /// The grid's own first row, which has numbers.
    Numeric(&'a Row<'a>),
}

impl<'a> Header<'a> {
    pub fn find(outline: &Outline<'a>, options: &CsvOptions) -> Result<Option<Self>> {
        if options.column_labels == Some(false) {
            return Ok(None);
        }
        if let Some(header) = header_above(outline, options)? {
            return Ok(Some(header));
        }
        let is_numeric = options.column_labels.map_or_else(|| starts_with_labels(outline), Ok)?;
        if !is_numeric {
            check_no_stray_header(outline)?;
        }
        Ok(is_numeric.then(|| Self::Numeric(&outline.grid[0])))
    }

    /// The cell that names `column` of the grid.
    pub fn over(self, column: usize) -> (&'a Row<'a>, usize) {
        match self {
            Self::Above(row) | Self::Numeric(row) => (row, column),
            Self::OneShort(row) => (row, column.wrapping_sub(1)),
        }
    }

    pub fn cell(self, column: usize) -> &'a Cell<'a> {
        let (row, column) = self.over(column);
        row.cell(column)
    }
}

fn header_above<'a>(outline: &Outline<'a>, options: &CsvOptions) -> Result<Option<Header<'a>>> {
    let Some(row) = outline.above.last() else { return Ok(None) };
    let first = &outline.grid[0];
    let corner = first.cell(outline.columns.start);
    let is_loose = row.is_comment || outline.by_spaces();
    let may_be_prose = options.column_labels.is_none() || first.follows_gap;
    let reads_as_title = may_be_prose && outline.columns.len() > 1 && outline.is_sentence(row)
        || first.follows_gap && row.filled().count() == 1;
    let is_title = reads_as_title && row.start() <= outline.columns.start
        || is_loose && (corner.is_empty() || corner.text.contains('\\') && !corner.quoted);
    if is_title {
        return Ok(None);
    }
    if spans(outline, row) && row.payoffs() == 0 {
        let labels = Series::across(row, outline.columns.start + 1..outline.columns.end);
        let is_missing = match labels.len() {
            0 => row.cell(outline.columns.start).kind == Kind::Broken,
            _ => !labels.any(Cell::is_text) && !row.is_comment,
        };
        if is_missing && options.column_labels.is_none() {
            return Err(row.ask(row.end() - 1, Question::ColumnLabels));
        }
        return Ok(Some(Header::Above(row)));
    }
    let is_one_short = outline.columns == (0..row.end() + 1) && row.start() == 0;
    Ok((is_one_short && heads_labelled_rows(outline, row, options))
        .then_some(Header::OneShort(row)))
}

/// Whether a row is as wide as the grid, if need be with some labels left empty.
fn spans(outline: &Outline<'_>, row: &Row<'_>) -> bool {
    let (columns, filled) = (&outline.columns, row.filled().count());
    let has_empty_corner = row.start() > columns.start;
    row.end() == columns.end && (filled > 1 || columns.len() <= 2)
        || row.end() < columns.end && filled > 1 && has_empty_corner
}

/// Whether a row that is one cell short names the columns after the first.
fn heads_labelled_rows(outline: &Outline<'_>, row: &Row<'_>, options: &CsvOptions) -> bool {
    let (top, side) = (Series::across(row, 0..row.end()), Series::down(outline.grid, 0));
    if !options.row_labels.unwrap_or(true) || top.len() == 1 && row.cells.len() > 1 {
        false
    } else if options.row_labels.or(options.column_labels) == Some(true) && top.len() > 1 {
        true
    } else if row.payoffs() > 0 {
        side.is_words() && top.is_ordered() || top.len() > 1 && top.counts() && side.counts()
    } else {
        side.is_words() || top.len() > 1 && !row.is_comment && !outline.grid[0].follows_gap
    }
}

/// Whether the grid's first row, which has numbers, is labels.
fn starts_with_labels(outline: &Outline<'_>) -> Result<bool> {
    let [first, rest @ ..] = outline.grid else { return Ok(false) };
    let (left, end) = (outline.columns.start, outline.columns.end);
    let (top, side) = (Series::across(first, left + 1..end), Series::down(rest, left));
    if rest.is_empty() || top.len() == 0 {
        return Ok(false);
    }
    let ask = |column| Err(first.ask(column, Question::ColumnLabels));
    let corner = first.cell(left);
    let has_heading = heads(corner, &side);
    if let Some(word) = top.position(Cell::is_text) {
        return if corner.is_empty() || has_heading { Ok(true) } else { ask(left + 1 + word) };
    }
    let both = |test: fn(&Series<'_>) -> bool| top.is_same_as(&side) || test(&top) && test(&side);
    match corner.kind {
        Kind::Empty if side.is_words() || both(|edge| edge.is_ordered()) => Ok(true),
        Kind::Empty => ask(left),
        Kind::Text if has_heading && top.is_ordered() => Ok(true),
        Kind::Text if has_heading => ask(left + 1),
        Kind::Text if side.is_words() && may_be_labels(&top, rest.len()) => ask(left + 1),
        Kind::Text if side.any(Cell::is_text) || !side.any(Cell::is_payoff) => Ok(false),
        Kind::Text if top.len().min(side.len()) > 1 && both(|edge| edge.is_regular()) => Ok(true),
        Kind::Text => ask(left),
        _ if !may_be_index(&Series::across(first, left..end), rest.len()) => Ok(false),
        // pandas writes all of a column alike, so `0` over `3.0` is a label.
        _ if rest.iter().flat_map(Row::filled).any(is_whole_float) => Ok(true),
        _ => ask(left),
    }
}

/// Whether `corner` speaks of the labels, and is not one of `others`, like `In/Out`.
pub(super) fn heads(corner: &Cell<'_>, others: &Series<'_>) -> bool {
    corner.is_text()
        && is_heading(&corner.text)
        && !others.any(|cell| cell.is_text() && is_heading(&cell.text))
}

/// Whether numbers beside a word are too regular to take as payoffs unasked, given how many rows
/// or columns would be left without them.
pub(super) fn may_be_labels(numbers: &Series<'_>, left_over: usize) -> bool {
    numbers.len() > 1 && left_over > 1 && numbers.is_regular()
}

/// The same for the edge of a table of numbers, which may be the 0, 1, 2, … that pandas adds.
pub(super) fn may_be_index(edge: &Series<'_>, left_over: usize) -> bool {
    edge.len() > 1 && edge.len() + left_over > 3 && edge.counts_from_zero()
}

fn is_whole_float(cell: &Cell<'_>) -> bool {
    cell.text.ends_with(".0")
}

/// With no header found, refuses words above the grid that were likely meant as one: they are
/// wider than the grid, or a label with no payoffs comes between.
fn check_no_stray_header(outline: &Outline<'_>) -> Result<()> {
    let end = outline.columns.end;
    let is_words =
        |row: &Row<'_>| !row.is_comment && row.payoffs() == 0 && !outline.is_sentence(row);
    let mut touching = !outline.grid[0].follows_gap;
    for row in outline.above.iter().rev() {
        let is_wide = row.end() > end && !outline.by_spaces() || spans(outline, row);
        if let Some(nearest) = outline.above.last().filter(|_| touching && is_wide && is_words(row))
        {
            return Err(match nearest.end() > end {
                true => nearest.fault(end, "the column has a label, but no payoffs"),
                false => misshapen(nearest, end),
            });
        }
        touching &= !row.follows_gap;
    }
    match outline.above.last() {
        Some(row) if is_words(row) && labels_groups(outline, row) => Err(fault(
            row.line,
            "the row has fewer labels than the table has columns: give each column one, or if it \
             is a title, put an empty row below it",
        )),
        _ => Ok(()),
    }
}

/// Whether the words just above the grid, with or without a corner, share its columns evenly.
fn labels_groups(outline: &Outline<'_>, row: &Row<'_>) -> bool {
    let (first, words) = (&outline.grid[0], row.filled().count());
    let shares = |labels: usize| labels > 1 && first.payoffs().is_multiple_of(labels);
    !outline.by_spaces() && !first.follows_gap && (shares(words) || shares(words - 1))
}

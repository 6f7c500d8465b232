//! Where the table is among the rows, and whether the rows around it can be left out.

use std::collections::BTreeMap;
use std::ops::Range;

use super::CsvOptions;
use super::cell::{Cell, Kind, Row, shown};
use super::layout::Layout;
use super::names::{heads_remarks, is_summary};
use super::numeral::is_digits;
use super::options::Question;
use super::split::SPACES;
use crate::normal_form::files::fault;
use crate::{Error, Result};

/// A sheet cut in three. The grid's rows have payoffs, and end in the same column.
pub(super) struct Outline<'a> {
    pub above: &'a [Row<'a>],
    pub grid: &'a [Row<'a>],
    pub below: &'a [Row<'a>],
    pub columns: Range<usize>,
    pub separator: char,
}

impl<'a> Outline<'a> {
    pub fn find(rows: &'a mut [Row<'_>], separator: char) -> Result<Self> {
        clear_remarks(rows);
        let (span, _) = grid_span(rows)?;
        mark_numeric_labels(&mut rows[..span.end], span.start);
        let (span, end) = grid_span(rows)?;
        let grid = &rows[span.clone()];
        if let Some(row) = grid.iter().find(|row| row.is_comment || row.end() != end) {
            return Err(misshapen(row, end));
        }
        let start = grid.iter().map(Row::start).min().unwrap_or(0);
        let (above, below) = (&rows[..span.start], &rows[span.end..]);
        Ok(Self { above, grid, below, columns: start..end, separator })
    }

    /// Whether spaces separate cells, so that each word of a title is a cell.
    pub fn by_spaces(&self) -> bool {
        self.separator == SPACES
    }

    /// Refuses to leave out any row that may have been meant as part of the table.
    pub fn check_margins(&self, layout: &Layout<'_>, options: &CsvOptions) -> Result<()> {
        let heads_words = layout.titles.len() < self.above.len();
        let is_title = |row: &Row<'_>| match row.payoffs() {
            0 => heads_words || !has_only_missing_values(row, layout),
            numbers => heads_words && numbers == 1 || self.numbers_are_prose(row, layout),
        };
        let is_note = |(index, row): &(usize, &Row<'_>)| match row.payoffs() {
            0 => self.is_note(row, *index == 0 && !row.follows_gap, layout),
            _ => self.numbers_are_prose(row, layout),
        };
        if let Some(row) = layout.titles.iter().find(|row| !is_title(row)) {
            return Err(misshapen(row, self.columns.end));
        }
        for (_, row) in self.below.iter().enumerate().filter(|row| !is_note(row)) {
            // A summary row is short where it meets a summary column.
            let may_sum_up = is_summary(&row.cell(row.start()).text, usize::MAX);
            let ask = || row.ask(row.start(), Question::Totals);
            if !(may_sum_up && options.totals.ok_or_else(ask)?) {
                return Err(misshapen(row, self.columns.end));
            }
        }
        Ok(())
    }

    /// Whether the numbers in a row belong to a remark, such as `Source: Smith 2020`.
    fn numbers_are_prose(&self, row: &Row<'_>, layout: &Layout<'_>) -> bool {
        let first = row.cell(row.start());
        let has_words = row.filled().filter(|cell| cell.is_text()).count() > 1;
        let last_numbers = row.filled().rev().take_while(|cell| cell.is_payoff()).count();
        first.is_text()
            && last_numbers < layout.body.columns.len()
            && (layout.label_column.is_none() || has_words || first.text.ends_with(':'))
    }

    /// Whether a row below the table, with no payoffs, is a note and not a strategy that lacks them.
    fn is_note(&self, row: &Row<'_>, touches_table: bool, layout: &Layout<'_>) -> bool {
        let is_full = row.end() == self.columns.end;
        let mut values = layout.body.columns.clone().map(|column| row.cell(column));
        if row.is_comment {
            return !(is_full && layout.label_column.is_some() && values.all(Cell::is_payoff));
        }
        if has_only_missing_values(row, layout) {
            return false;
        }
        let could_be_row = is_full || layout.label_column.is_some() && row.filled().count() == 1;
        !(touches_table && could_be_row) || self.is_sentence(row)
    }

    /// Whether a row reads as a remark, and not as labels.
    pub fn is_sentence(&self, row: &Row<'_>) -> bool {
        let [first, second] = [0, 1].map(|step| row.cell(row.start() + step));
        let is_capitalised = first.text.starts_with(char::is_uppercase)
            && second.text.starts_with(char::is_lowercase);
        let is_long = first.text.contains(": ") || first.text.split_whitespace().count() > 2;
        is_fence(row)
            || self.by_spaces()
                && !first.quoted
                && !second.quoted
                && (is_capitalised || first.text.ends_with(':'))
            || row.filled().count() == 1 && is_long
    }
}

/// Whether a row has `NaN` or the like where its payoffs would be.
fn has_only_missing_values(row: &Row<'_>, layout: &Layout<'_>) -> bool {
    let mut values = row.cells.iter().skip(layout.body.columns.start);
    !row.is_comment
        && values.clone().any(|cell| cell.kind == Kind::Broken)
        && !values.any(Cell::is_text)
}

/// Whether a row is the line of backticks that comes with text copied from Markdown.
pub(super) fn is_fence(row: &Row<'_>) -> bool {
    row.cell(0).text.starts_with("```")
}

/// Drops a last column that is headed `Notes` or the like, and has no payoff.
fn clear_remarks(rows: &mut [Row<'_>]) {
    let has_heading =
        |row: &Row<'_>| row.filled().count() > 1 && heads_remarks(&row.cell(row.end() - 1).text);
    let Some(header) = rows.iter().position(has_heading) else { return };
    let column = rows[header].end() - 1;
    let rows = &mut rows[header..];
    if rows.iter().all(|row| row.end() <= column + 1 && !row.cell(column).is_payoff()) {
        for row in rows.iter_mut().filter(|row| row.start() < column) {
            row.cells.truncate(column);
        }
    }
}

/// The rows from the first to the last that end where most payoffs' rows do, and that end.
fn grid_span(rows: &[Row<'_>]) -> Result<(Range<usize>, usize)> {
    let mut payoffs_by_end = BTreeMap::new();
    for row in rows {
        *payoffs_by_end.entry(row.end()).or_insert(0) += row.payoffs();
    }
    let end = payoffs_by_end.iter().max_by_key(|(_, payoffs)| **payoffs).map_or(0, |(end, _)| *end);
    let fits = |row: &Row<'_>| row.end() == end && row.payoffs() > 0;
    let (Some(mut first), Some(mut last)) =
        (rows.iter().position(fits), rows.iter().rposition(fits))
    else {
        return Err(no_payoffs(rows));
    };
    // `Penalty kicks 2025` above or `Source: Smith 2020` below may happen to fit.
    let has_words = |row: &Row<'_>| row.filled().take(2).all(Cell::is_text);
    while first < last && has_words(&rows[first]) && rows[first + 1].payoffs() == 0 {
        first += 1 + rows[first + 1..].iter().take_while(|row| !fits(row)).count();
    }
    let has_colon = |row: &Row<'_>| row.cell(0).text.ends_with(':');
    while first < last
        && has_words(&rows[last])
        && has_colon(&rows[last])
        && !has_colon(&rows[first])
    {
        last = rows[..last].iter().rposition(fits).unwrap_or(first);
    }
    Ok((first..last + 1, end))
}

/// Takes whole numbers on the top and left edges as text, where they are set apart from the last
/// payoff: by quotes that it lacks, or by its being one of several pairs.
fn mark_numeric_labels(rows: &mut [Row<'_>], top: usize) {
    let mut payoffs = rows[top..].iter().flat_map(Row::filled).filter(|cell| cell.is_payoff());
    let Some(&Cell { quoted: payoffs_are_quoted, kind, .. }) = payoffs.next_back() else { return };
    let among_pairs = kind == Kind::Pair && payoffs.any(|cell| cell.kind == Kind::Pair);
    drop(payoffs);
    for (index, row) in rows.iter_mut().enumerate() {
        let edge = if index <= top { row.cells.len() } else { row.start() + 1 };
        for cell in &mut row.cells[..edge] {
            if is_digits(&cell.text) && (among_pairs || cell.quoted && !payoffs_are_quoted) {
                cell.kind = Kind::Text;
            }
        }
    }
}

fn no_payoffs(rows: &[Row<'_>]) -> Error {
    let Some(row) = rows.last() else { return fault(1, "the file is empty") };
    let text = shown(&row.cell(row.end() - 1).text);
    row.fault(row.end() - 1, format_args!("the file has no payoffs: `{text}` is not a number"))
}

/// The error for a row that is not a row of a table that ends in column `end`.
pub(super) fn misshapen(row: &Row<'_>, end: usize) -> Error {
    let text = shown(&row.cell(row.start()).text);
    let problem = if row.is_comment {
        format!("`# {text}` could be a comment or a label: delete the line, or the `#`")
    } else if row.payoffs() == 0 {
        format!(
            "the row that starts with `{text}` has no payoffs, and does not fit as labels: if it is \
             a note, put it outside the table, with an empty row between them"
        )
    } else if row.end() < end {
        format!("the row ends at column {}, and the table needs payoffs up to {end}", row.end())
    } else if row.end() > end {
        let extra = (end..row.end()).find(|&column| !row.cell(column).is_empty()).unwrap_or(end);
        let text = shown(&row.cell(extra).text);
        return row.fault(extra, format_args!("`{text}` is outside the table's {end} columns"));
    } else {
        format!("the row that starts with `{text}` has payoffs, but is outside the table")
    };
    fault(row.line, problem)
}

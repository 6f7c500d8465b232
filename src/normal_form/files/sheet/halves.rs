//! Pairs that take two cells, one for each player.
//!
//! The labels give them away: there is one for every two columns, or for every two rows. Such a
//! sheet is rewritten with a pair in each cell, and then read like any other.

use std::ops::Range;

use super::CsvOptions;
use super::cell::{Cell, Kind, Row};
use super::numeral::{Notation, slashed};
use super::options::Question;
use super::outline::Outline;
use super::series::Series;
use crate::Result;

/// Where the halves of the pairs are.
pub(super) struct Halves {
    rows: Range<usize>,
    columns: Range<usize>,
    arrangement: Arrangement,
}

enum Arrangement {
    /// Side by side, under the `labels` that take the last `header_rows` above the grid.
    Across { labels: Vec<Cell<'static>>, header_rows: usize },
    /// One above the other, with the label in the first of the two rows.
    Down { label_column: usize },
}

impl Halves {
    /// The halves to join. It asks if there seem to be some, and the options do not say.
    pub fn find(outline: &Outline<'_>, options: &CsvOptions) -> Result<Option<Self>> {
        let numbers = number_columns(outline);
        if options.pairs == Some(false) || numbers.is_empty() || holds_pairs(outline, &numbers) {
            return Ok(None);
        }
        // An odd column out is the rows' labels, unless they have others.
        let even = numbers.start + numbers.len() % 2..numbers.end;
        let is_even = even == numbers || numbers == outline.columns;
        let (columns, arrangement, question) = if let Some(down) = down(outline, numbers.start) {
            (numbers, down, Question::PairDown)
        } else if let Some(across) = across(outline, &even, options).filter(|_| is_even) {
            (even, across, Question::PairAcross)
        } else {
            return Ok(None);
        };
        options.pairs.ok_or_else(|| outline.grid[0].ask(columns.start, question))?;
        let rows = outline.above.len()..outline.above.len() + outline.grid.len();
        Ok(Some(Self { rows, columns, arrangement }))
    }

    pub fn join(self, rows: &mut Vec<Row<'_>>) {
        let (top, left) = (self.rows.start, self.columns.start);
        match self.arrangement {
            Arrangement::Across { labels, header_rows } => {
                for row in &mut rows[self.rows] {
                    let halves = row.cells.split_off(left);
                    let halves = halves[..self.columns.len()].chunks(2);
                    row.cells.extend(halves.map(|both| pair(&both[0], &both[1])));
                    row.joined_from = Some(left);
                }
                if header_rows > 0 {
                    let header = &mut rows[top - header_rows];
                    header.cells = labels;
                    rows.drain(top - header_rows + 1..top);
                }
            }
            Arrangement::Down { label_column } => {
                let below = rows.split_off(self.rows.end);
                let mut halves = rows.split_off(top).into_iter();
                while let (Some(mut upper), Some(lower)) = (halves.next(), halves.next()) {
                    for column in self.columns.clone() {
                        upper.cells[column] = pair(upper.cell(column), lower.cell(column));
                    }
                    // The label takes the place of the player's name, if there is one.
                    let label =
                        std::mem::replace(&mut upper.cells[label_column], Cell::new("", false));
                    upper.cells[left - 1] = label;
                    rows.push(upper);
                }
                rows.extend(below);
            }
        }
    }
}

fn pair(first: &Cell<'_>, second: &Cell<'_>) -> Cell<'static> {
    Cell::new(format!("({}; {})", first.text, second.text), false)
}

/// The columns at the right of the grid that have one number in every cell.
fn number_columns(outline: &Outline<'_>) -> Range<usize> {
    let end = outline.columns.end;
    let start = |row: &Row<'_>| {
        row.cells[..end].iter().rposition(|cell| cell.kind != Kind::Number).map_or(0, |at| at + 1)
    };
    outline.grid.iter().map(start).max().unwrap_or(end)..end
}

/// Whether every cell may be a whole pair, as `3,1` and `3/1` may.
fn holds_pairs(outline: &Outline<'_>, columns: &Range<usize>) -> bool {
    let notation = Notation { pairs: true, decimal_comma: false };
    let mut cells = outline.grid.iter().flat_map(|row| &row.cells[columns.clone()]);
    cells.all(|cell| notation.numerals(&cell.text).is_some() || slashed(&cell.text).is_some())
}

/// Finds a label for every two rows, and perhaps the players' names between it and column `left`.
fn down(outline: &Outline<'_>, left: usize) -> Option<Arrangement> {
    let has_players = left > 1 && Series::down(outline.grid, left - 1).alternates();
    let label_column = left.checked_sub(1 + usize::from(has_players))?;
    let labels = Series::down(outline.grid, label_column);
    (labels.is_in_twos() && labels.any(Cell::is_text)).then_some(Arrangement::Down { label_column })
}

/// Finds a label for every two of `columns`, and perhaps the players' names under the labels.
fn across(
    outline: &Outline<'_>,
    columns: &Range<usize>,
    options: &CsvOptions,
) -> Option<Arrangement> {
    if columns.is_empty() {
        return None;
    }
    let has_players =
        outline.above.last().is_some_and(|row| Series::across(row, columns.clone()).alternates());
    let header_rows = 1 + usize::from(has_players);
    let header = outline.above.iter().nth_back(header_rows - 1);
    match header.and_then(|row| header_of_pairs(outline, row, columns)) {
        Some(labels) => Some(Arrangement::Across { labels, header_rows }),
        None => (options.pairs == Some(true) && is_bare(outline, columns))
            .then_some(Arrangement::Across { labels: Vec::new(), header_rows: 0 }),
    }
}

/// Whether the grid is only typed pairs that lack their quotes, as in `Up,3,1,0,5`.
fn is_bare(outline: &Outline<'_>, columns: &Range<usize>) -> bool {
    let first = &outline.grid[0];
    outline.separator == ','
        && (outline.above.is_empty() || first.follows_gap)
        && first.payoffs() == columns.len()
}

/// The corner and the labels of `row`, if it has one label for every two of `columns`.
fn header_of_pairs(
    outline: &Outline<'_>,
    row: &Row<'_>,
    columns: &Range<usize>,
) -> Option<Vec<Cell<'static>>> {
    let (left, count) = (columns.start, columns.len() / 2);
    // Words that start at the grid's edge may be a title, and so may the words of a line of prose.
    let is_prose = (outline.by_spaces() || row.is_comment)
        && (left == 0 || count != outline.grid.len() || outline.is_sentence(row));
    let may_be_title = count == 1 || is_prose || row.payoffs() > 0 || outline.grid[0].follows_gap;
    if row.start() <= outline.columns.start && may_be_title || row.end() > columns.end {
        return None;
    }
    let is_packed = |start: usize| {
        row.end() == start + count && !Series::across(row, start..row.end()).any(Cell::is_empty)
    };
    let places = if Series::across(row, columns.clone()).is_in_twos() {
        columns.clone().step_by(2)
    } else {
        let start = [left, 0].into_iter().find(|&start| is_packed(start))?;
        (start..start + count).step_by(1)
    };
    let has_corner = places.clone().next() == Some(left);
    let corner = (0..left).map(|column| if has_corner { column } else { row.end() });
    let copy = |cell: &Cell<'_>| Cell { text: cell.text.to_string().into(), ..*cell };
    Some(corner.chain(places).map(|column| copy(row.cell(column))).collect())
}

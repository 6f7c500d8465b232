//! Cells and rows, before anything is known of the table.

use std::borrow::Cow;

use super::numeral::{Notation, is_digits};
use super::options::Question;
use crate::error::excerpt;
use crate::{Error, Invalid};

/// What programs and people write where they have no number.
const NO_VALUE: [&str; 14] = [
    "na", "n/a", "n.a.", "<na>", "#n/a", "nan", "null", "none", "inf", "infinity", "∞", "tbd", "?",
    "",
];

/// What a cell looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Empty,
    /// One number, in some notation.
    Number,
    /// Two numbers, and in no notation one.
    Pair,
    /// What stands where a payoff is missing, such as `NaN` or `#DIV/0!`, or a piece of a row that
    /// was split in the wrong place, such as `3,`.
    Broken,
    Text,
}

impl Kind {
    pub fn of(text: &str) -> Self {
        let text = text.trim();
        let unsigned = text.trim_start_matches(['-', '+', '−', '–', '—']);
        if text.is_empty() {
            return Self::Empty;
        }
        if is_digits(text.strip_prefix('-').unwrap_or(text)) {
            return Self::Number;
        }
        if let Some(notation) = notation_of(text) {
            return if notation.pairs { Self::Pair } else { Self::Number };
        }
        let formula_error = text.starts_with('#') && text.ends_with(['!', '?']);
        let run_on = text.strip_suffix([',', ';']).is_some_and(|rest| notation_of(rest).is_some());
        let no_value = NO_VALUE.iter().any(|word| word.eq_ignore_ascii_case(unsigned));
        if formula_error || run_on || no_value { Self::Broken } else { Self::Text }
    }
}

fn notation_of(text: &str) -> Option<Notation> {
    Notation::ALL.into_iter().find(|notation| notation.numerals(text).is_some())
}

#[derive(Clone, Debug)]
pub(super) struct Cell<'a> {
    pub text: Cow<'a, str>,
    pub quoted: bool,
    pub kind: Kind,
}

impl<'a> Cell<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, quoted: bool) -> Self {
        let text = text.into();
        Self { kind: Kind::of(&text), text, quoted }
    }

    pub fn is_empty(&self) -> bool {
        self.kind == Kind::Empty
    }

    pub fn is_text(&self) -> bool {
        self.kind == Kind::Text
    }

    pub fn is_payoff(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Pair)
    }
}

/// A row with something in it. Its columns count from 0.
#[derive(Debug)]
pub(super) struct Row<'a> {
    pub line: usize,
    pub cells: Vec<Cell<'a>>,
    /// Whether its line starts with `# `, which is not part of its first cell.
    pub is_comment: bool,
    /// Whether an empty row comes before it.
    pub follows_gap: bool,
    /// The column from which each cell stands for two of the file's.
    pub joined_from: Option<usize>,
}

impl<'a> Row<'a> {
    /// The cell in `column`, which is empty past the end of the line.
    pub fn cell(&self, column: usize) -> &Cell<'a> {
        const EMPTY: &Cell<'_> =
            &Cell { text: Cow::Borrowed(""), quoted: false, kind: Kind::Empty };
        self.cells.get(column).unwrap_or(EMPTY)
    }

    /// The first column that is not empty.
    pub fn start(&self) -> usize {
        self.cells.iter().take_while(|cell| cell.is_empty()).count()
    }

    /// The column after the last that is not empty.
    pub fn end(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> impl DoubleEndedIterator<Item = &Cell<'a>> + Clone {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn payoffs(&self) -> usize {
        if self.is_comment { 0 } else { self.filled().filter(|cell| cell.is_payoff()).count() }
    }

    /// Where `column` is in the file, counting from 1.
    fn place(&self, column: usize) -> usize {
        1 + column + self.joined_from.map_or(0, |first| column.saturating_sub(first))
    }

    /// The error for a fault in one cell.
    pub fn fault(&self, column: usize, problem: impl ToString) -> Error {
        let (line, problem) = (self.line, problem.to_string());
        Invalid::File { line, column: Some(self.place(column)), problem }.into()
    }

    /// The error for a cell that leaves `question` open.
    pub fn ask(&self, column: usize, question: Question) -> Error {
        let (readings, option) = question.readings_and_option();
        let (line, text) = (self.line, shown(&self.cell(column).text));
        let column = self.place(column);
        Invalid::AmbiguousCell { line, column, text, readings: readings.into(), option }.into()
    }
}

/// A cell's text, fit for a message of one line.
pub(super) fn shown(text: &str) -> String {
    if text.is_empty() { "(empty)".into() } else { excerpt(text).replace(char::is_control, " ") }
}

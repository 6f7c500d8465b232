//! Cells and rows, before anything is known of the table.

use std::borrow::Cow;

use super::numeral::{Form, Notation, has_currency_code, is_digits, shown};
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
    /// A score such as `6-4`, or an amount such as `CHF 5`: text, unless most cells are like it.
    Coded,
    /// A blank or a dash that stands for a payoff in a match-up chart.
    Gap,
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
            return if notation.form == Form::Pair { Self::Pair } else { Self::Number };
        }
        let formula_error = text.starts_with('#') && text.ends_with(['!', '?']);
        let run_on = text.strip_suffix([',', ';']).is_some_and(|rest| notation_of(rest).is_some());
        let no_value = NO_VALUE.iter().any(|word| word.eq_ignore_ascii_case(unsigned));
        let is_coded = has_currency_code(text)
            || [false, true].into_iter().any(|decimal_comma| {
                Notation { form: Form::Score, decimal_comma }.numerals(text).is_some()
            });
        match formula_error || run_on || no_value {
            true => Self::Broken,
            false if is_coded => Self::Coded,
            false => Self::Text,
        }
    }
}

fn notation_of(text: &str) -> Option<Notation> {
    Notation::ALL.into_iter().find(|notation| notation.fits(text))
}

#[derive(Clone, Debug)]
pub(super) struct Cell<'a> {
    pub text: Cow<'a, str>,
    /// Whether it has quotes, or the backticks that the writer adds where quotes matter.
    pub quoted: bool,
    pub kind: Kind,
}

pub(super) const EMPTY: Cell<'_> =
    Cell { text: Cow::Borrowed(""), quoted: false, kind: Kind::Empty };

impl<'a> Cell<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, quoted: bool) -> Self {
        let text = text.into();
        Self { kind: Kind::of(&text), quoted: quoted || text.starts_with('`'), text }
    }

    pub fn is_empty(&self) -> bool {
        self.kind == Kind::Empty
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text | Kind::Coded)
    }

    pub fn is_payoff(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Pair | Kind::Gap)
    }

    /// Whether it is what people put on the diagonal of a chart.
    pub fn is_dash(&self) -> bool {
        self.kind == Kind::Broken && !self.text.contains(['#', ',', ';'])
            || ["x", "X", "×", "*", "/", "\\", "."].contains(&self.text.trim())
    }

    /// About how large its one number is, and the unit of its last digit.
    pub fn size(&self) -> (f64, f64) {
        let numerals = Notation::ALL[..2].iter().find_map(|notation| notation.numerals(&self.text));
        numerals.map_or((f64::NAN, f64::NAN), |(number, _)| number.size())
    }

    pub fn shown(&self) -> String {
        shown(&self.text)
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
    /// Whether a space follows its first separator, as in prose.
    pub is_spaced: bool,
}

impl<'a> Row<'a> {
    /// The cell in `column`, which is empty past the end of the line.
    pub fn cell(&self, column: usize) -> &Cell<'a> {
        self.cells.get(column).unwrap_or(const { &EMPTY })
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

    /// Whether it is the line of backticks that comes with text copied from Markdown.
    pub fn is_fence(&self) -> bool {
        self.cell(0).text.starts_with("```")
    }

    /// The error for a fault in one cell.
    pub fn fault(&self, column: usize, problem: impl ToString) -> Error {
        let (line, problem) = (self.line, problem.to_string());
        Invalid::File { line, column: Some(column + 1), problem }.into()
    }

    /// The error for a cell that can be read in two ways, and the option that chooses.
    pub fn ask(&self, column: usize, (readings, option): Question<'_>) -> Error {
        let (line, text, readings) = (self.line, self.cell(column).shown(), readings.into());
        Invalid::AmbiguousCell { line, column: column + 1, text, readings, option }.into()
    }
}

/// The ways to read a cell, and the option that chooses among them.
pub(super) type Question<'a> = (&'a str, &'static str);

/// A row among those of a sheet, and a column.
pub(super) type Place = [usize; 2];

/// The separator that stands for any run of spaces and tabs.
pub(super) const SPACES: char = ' ';

pub(super) struct Sheet<'a> {
    pub rows: Vec<Row<'a>>,
    pub separator: char,
}

impl<'a> Sheet<'a> {
    /// Whether spaces separate cells, so that each word of a title is a cell.
    pub fn by_spaces(&self) -> bool {
        self.separator == SPACES
    }

    pub fn cell(&self, [row, column]: Place) -> &Cell<'a> {
        self.rows[row].cell(column)
    }

    pub fn fault(&self, [row, column]: Place, problem: impl ToString) -> Error {
        self.rows[row].fault(column, problem)
    }

    /// A fault whose message starts with the cell's text.
    pub fn refuse(&self, place: Place, problem: impl std::fmt::Display) -> Error {
        self.fault(place, format!("`{}` {problem}", self.cell(place).shown()))
    }

    pub fn ask(&self, [row, column]: Place, question: Question<'_>) -> Error {
        self.rows[row].ask(column, question)
    }
}

//! From the cells of a table to its payoffs.
//!
//! The whole table is read in each notation. Those that fit every cell must agree.

use std::ops::Range;

use super::CsvOptions;
use super::cell::{Kind, Row, shown};
use super::numeral::{Notation, Numeral, is_digits, slashed};
use super::options::Question;
use crate::normal_form::files::budget::Budget;
use crate::{Error, Rational, Result};

/// The cells that must be payoffs. A place counts them row by row.
pub(super) struct Body<'a> {
    pub rows: &'a [Row<'a>],
    pub columns: Range<usize>,
}

/// What one notation makes of the cells, up to the first that it does not fit.
struct Reading {
    notation: Notation,
    payoffs: Vec<Rational>,
}

impl Reading {
    fn cells(&self) -> usize {
        self.payoffs.len() / 2
    }
}

impl Body<'_> {
    /// Both players' payoffs in each cell.
    pub fn payoffs(
        &self,
        separator: char,
        options: &CsvOptions,
        budget: &mut Budget,
    ) -> Result<Vec<Rational>> {
        if let Some(payoffs) = self.slashed_pairs(options, budget)? {
            return Ok(payoffs);
        }
        let mut readings = Vec::new();
        for notation in Notation::ALL {
            if self.may_use(notation, options) {
                readings.push(self.read(notation, budget)?);
            }
        }
        let furthest = readings.iter().map(Reading::cells).max().unwrap_or(0);
        readings.retain(|reading| reading.cells() == furthest);
        if furthest < self.len() {
            return Err(self.misfit(furthest, readings[0].notation));
        }
        if let [one, .., pair] = &readings[..]
            && one.notation.pairs != pair.notation.pairs
        {
            let pairs = self.holds_pairs(one.notation)?;
            readings.retain(|reading| reading.notation.pairs == pairs);
        }
        if let [point, comma] = &readings[..] {
            self.check_decimal_mark(point, comma, separator)?;
        }
        let chosen = readings.swap_remove(0);
        if chosen.notation.decimal_comma && !chosen.notation.pairs && options.pairs.is_none() {
            self.check_not_broken_pairs(options)?;
        }
        Ok(chosen.payoffs)
    }

    fn len(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    fn at(&self, place: usize) -> (&Row<'_>, usize) {
        let width = self.columns.len();
        (&self.rows[place / width], self.columns.start + place % width)
    }

    fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.rows.iter().flat_map(|row| self.columns.clone().map(|at| row.cell(at).text.trim()))
    }

    fn ask(&self, place: usize, question: Question) -> Error {
        let (row, column) = self.at(place);
        row.ask(column, question)
    }

    /// The payoffs, if every cell is a pair such as `3/1`. The sign of those is a fraction that
    /// nobody would write, such as `3/3` or `5/0`, with no common denominator to explain it.
    fn slashed_pairs(
        &self,
        options: &CsvOptions,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Rational>>> {
        let Some(cells) = self.texts().map(slashed).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        budget.meter().tick(cells.len())?;
        let is_whole = |&(first, second): &(i64, i64)| first.checked_rem(second).unwrap_or(0) == 0;
        let denominators_differ = cells.iter().any(|cell| cell.1 != cells[0].1);
        match (options.pairs, cells.iter().position(is_whole)) {
            (Some(true), _) => {
                budget.hold(2 * cells.len() as u64)?;
                Ok(Some(cells.into_iter().flat_map(<[i64; 2]>::from).map(Rational::from).collect()))
            }
            (None, Some(place)) if denominators_differ => Err(self.ask(place, Question::Pairs)),
            _ => Ok(None),
        }
    }

    fn may_use(&self, notation: Notation, options: &CsvOptions) -> bool {
        let has_marks = || self.texts().any(|text| text.contains([',', '.', '，']));
        options.pairs.is_none_or(|pairs| pairs == notation.pairs)
            && match options.decimal_comma {
                Some(decimal_comma) => decimal_comma == notation.decimal_comma,
                None => !notation.decimal_comma || has_marks(),
            }
    }

    fn read(&self, notation: Notation, budget: &mut Budget) -> Result<Reading> {
        let mut payoffs = Vec::new();
        for (place, text) in self.texts().enumerate() {
            let Some((first, second)) = notation.numerals(text) else { break };
            let value = |numeral: Numeral| {
                let (row, column) = self.at(place);
                numeral.value(budget).map_err(|error| match error {
                    Error::Invalid(problem) => row.fault(column, problem),
                    stopped => stopped,
                })
            };
            let first = value(first)?;
            let second = second.map_or_else(|| Ok(-&first), value)?;
            for payoff in [first, second] {
                budget.hold(1)?;
                budget.hold_payoff(&payoff)?;
                payoffs.push(payoff);
            }
        }
        Ok(Reading { notation, payoffs })
    }

    /// The error for the cell at `place`, which `notation` does not fit.
    fn misfit(&self, place: usize, notation: Notation) -> Error {
        let (row, column) = self.at(place);
        let text = &row.cell(column).text;
        let expected = match (notation.pairs, notation.decimal_comma) {
            (false, false) => "one number with a decimal point",
            (false, true) => "one number with a decimal comma",
            (true, _) => "a pair of payoffs",
        };
        let problem = match Kind::of(text) {
            Kind::Empty => "the cell is empty, and needs a payoff".to_owned(),
            Kind::Text | Kind::Broken => format!("`{}` is not a number or a pair", shown(text)),
            _ => format!("`{}` does not fit a table in which a cell is {expected}", shown(text)),
        };
        row.fault(column, problem)
    }

    /// Whether cells are pairs, when each could also be one number in `single`.
    fn holds_pairs(&self, single: Notation) -> Result<bool> {
        // As pairs, `0,5` and `0,65` would pay the first player nothing in every cell.
        let is_decimal = |text: &str| {
            text.split_once(',')
                .is_some_and(|(whole, rest)| whole == "0" && rest != "0" || rest.len() > 4)
        };
        let has_both_marks = self.texts().all(|text| text.contains(',') && !text.starts_with('('))
            && self.texts().any(|text| text.contains('.'));
        if single.decimal_comma && self.texts().all(|text| text.starts_with('(')) {
            Ok(true)
        } else if single.decimal_comma && self.texts().all(is_decimal) || has_both_marks {
            Ok(false)
        } else {
            Err(self.ask(0, Question::Pairs))
        }
    }

    /// Refuses `1.234` and `1,234` where no other cell shows what the mark means. Only sheets with
    /// semicolons or tabs come from places that mark thousands with a point.
    fn check_decimal_mark(&self, point: &Reading, comma: &Reading, separator: char) -> Result<()> {
        let mut cells = point.payoffs.chunks(2).zip(comma.payoffs.chunks(2)).zip(self.texts());
        let is_open = |text: &str| matches!(separator, ';' | '\t') || !text.contains('.');
        match cells.position(|((one, other), text)| one != other && is_open(text)) {
            Some(place) => Err(self.ask(place, Question::DecimalComma)),
            None => Ok(()),
        }
    }

    /// Refuses decimal commas that are more likely pairs with a slip among them: `(3,1)` beside
    /// `4`, or `5,0` beside a single `4`.
    fn check_not_broken_pairs(&self, options: &CsvOptions) -> Result<()> {
        let mut with_commas = self.texts().filter(|text| text.contains(','));
        let whole_numbers = self.texts().filter(|text| is_digits(text.trim_start_matches('-')));
        let is_suspect = with_commas.clone().all(|text| text.starts_with('('))
            || whole_numbers.count() == 1 && with_commas.any(|text| text.ends_with(",0"));
        match self.texts().position(|text| text.contains(',')) {
            Some(place) if is_suspect && options.decimal_comma.is_none() => {
                Err(self.ask(place, Question::Pairs))
            }
            _ => Ok(()),
        }
    }
}

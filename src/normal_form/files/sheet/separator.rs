//! Which character stands between cells.

use super::CsvOptions;
use super::cell::{Cell, Kind, Row};
use super::options::Question;
use super::split::{SPACES, Splitter};
use crate::normal_form::files::budget::Budget;
use crate::{Error, Invalid, Result};

/// In order of preference: a cell may hold the later ones, as in `1 234,5`.
const SEPARATORS: [char; 4] = ['\t', ';', ',', SPACES];

/// A splitter for `text`, with the separator that the options, the file's first line, its
/// `evident` format or its first rows give.
pub(super) fn splitter<'a>(
    text: &'a str,
    evident: Option<char>,
    options: &CsvOptions,
    budget: &mut Budget,
) -> Result<Splitter<'a>> {
    let (declared, rest) = sep_line(text).unzip();
    let start = Splitter { rest: rest.unwrap_or(text), line: 1, separator: ',' };
    match options.separator.or(declared).or(evident) {
        Some(separator) if separator.is_alphanumeric() || "\"\r\n.-".contains(separator) => {
            Err(Invalid::inconsistent(format!("{separator:?} cannot separate cells")).into())
        }
        Some(separator) => Ok(Splitter { separator, ..start }),
        None => Ok(Splitter { separator: detect(start, budget)?, ..start }),
    }
}

/// The separator in a first line such as `sep=;`, and the text from the end of that line.
fn sep_line(text: &str) -> Option<(char, &str)> {
    let (line, rest) = text.split_at(text.find(['\r', '\n'])?);
    let (keyword, value) = line.trim_start_matches('"').split_once('=')?;
    let separator = value.chars().next()?;
    let alone = value.trim_matches([separator, '"', ' ']).is_empty();
    // With a quote left open, the line is only the start of a longer cell.
    let alone = alone && line.matches('"').count().is_multiple_of(2);
    (keyword.eq_ignore_ascii_case("sep") && alone && separator != '"').then_some((separator, rest))
}

/// The first separator that makes about as many sound rows as any. If none makes one, the file
/// has one column or a fault, and the separator that finds most payoffs shows which.
fn detect(start: Splitter<'_>, budget: &mut Budget) -> Result<char> {
    let mut samples = Vec::new();
    for separator in SEPARATORS {
        samples.push((separator, sample(Splitter { separator, ..start }, budget)?));
    }
    let sound = |rows: &[Row<'_>]| rows.iter().filter(|row| is_sound(row)).count();
    let most = samples.iter().map(|(_, rows)| sound(rows)).max().unwrap_or(0);
    if most == 0 {
        let payoffs = |rows: &[Row<'_>]| rows.iter().map(Row::payoffs).sum::<usize>();
        let is_split =
            |rows: &[Row<'_>]| rows.iter().any(|row| row.cells.len() > 1 && row.payoffs() > 0);
        let splitting = samples.iter().rev().filter(|(_, rows)| is_split(rows));
        return Ok(splitting.max_by_key(|(_, rows)| payoffs(rows)).map_or(',', |best| best.0));
    }
    let [.., (_, by_commas), (_, by_spaces)] = &samples[..] else { unreachable!() };
    let chosen = samples.iter().find(|(_, rows)| 2 * sound(rows) >= most).map_or(',', |it| it.0);
    // As in `1,5 200,5`.
    let is_wide = |row: &&Row<'_>| is_sound(row) && row.payoffs() > 1;
    match by_spaces.iter().find(is_wide) {
        Some(_) if chosen == ',' && sound(by_spaces) > sound(by_commas) => Ok(SPACES),
        Some(row) if chosen == ',' && 2 * by_spaces.iter().filter(is_wide).count() >= most => {
            Err(row.ask(0, Question::Separator))
        }
        _ => Ok(chosen),
    }
}

/// The first rows, up to any that this separator cannot split.
fn sample<'a>(mut splitter: Splitter<'a>, budget: &mut Budget) -> Result<Vec<Row<'a>>> {
    const ENOUGH_ROWS: usize = 200;
    const FEWEST_ROWS: usize = 4;
    const ENOUGH_BYTES: usize = 1 << 16;
    let (mut rows, bytes) = (Vec::new(), splitter.rest.len());
    loop {
        match splitter.next_row(budget) {
            Ok(Some(row)) => rows.push(row),
            Ok(None) | Err(Error::Invalid(_)) => return Ok(rows),
            Err(stopped) => return Err(stopped),
        }
        if rows.len() == ENOUGH_ROWS
            || rows.len() >= FEWEST_ROWS && bytes - splitter.rest.len() > ENOUGH_BYTES
        {
            return Ok(rows);
        }
    }
}

/// Whether a row is a label or a payoff, and then payoffs of one kind.
fn is_sound(row: &Row<'_>) -> bool {
    let mut cells = row.filled();
    let (Some(first), Some(second)) = (cells.next(), cells.next()) else { return false };
    let is_run_on = |cell: &Cell<'_>| cell.kind == Kind::Broken && cell.text.ends_with([',', ';']);
    !row.is_comment
        && !is_run_on(first)
        && second.is_payoff()
        && cells.all(|cell| cell.kind == second.kind)
}

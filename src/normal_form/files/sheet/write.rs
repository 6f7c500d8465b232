//! The writer. What it writes, the reader takes with no options.

use super::cell::Cell;
use super::names::{self, guarded, is_heading, is_mistakable, is_summary};

use super::series::Series;
use crate::normal_form::files::budget::Budget;
use crate::normal_form::files::{names_or_numbers, player_names, strategy_names};
use crate::normal_form::{NormalFormGame, Shape, Table};
use crate::{Limits, Rational, Result};

const WHAT: &str = "a spreadsheet";

/// The digits that a spreadsheet keeps of a number.
const SAFE_DIGITS: u32 = 15;

/// Writes a game of two players as comma-separated text, which
/// [`read_csv`](crate::normal_form::read_csv) reads back with no options.
///
/// A zero-sum game whose payoffs are decimals of at most 15 digits gets one number in each cell.
/// Any other game gets pairs, such as `(1/3, -1/3)`, which a spreadsheet leaves as text: it would
/// turn a bare `1/3` into a date, and round a longer decimal. A label that could be taken for a
/// formula or a payoff gets an apostrophe in front, which reading takes off.
///
/// Named players go in the corner, as `Row\Column`. Their strategies then need labels, and are
/// named 1, 2, 3, … if they have none.
///
/// ```
/// use game_theory::Limits;
/// use game_theory::normal_form::{Table, write_csv};
///
/// let game = Table::zero_sum([[3, -1]])?
///     .with_strategy_names(0, ["Up"])?
///     .with_strategy_names(1, ["Left", "=1+1"])?;
///
/// let file = write_csv(&game, &Limits::default())?;
/// assert_eq!(file, "\"\",\"Left\",\"'=1+1\"\n\"Up\",3,-1\n");
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// [`Unsupported::NotTwoPlayers`](crate::Unsupported::NotTwoPlayers), and those of
/// [`Table::from_game`]. The text counts against the size limit too.
///
/// # Cost
///
/// Two calls of [`payoff`](NormalFormGame::payoff) for each cell, and the memory of the table and
/// the text.
pub fn write_csv(game: impl NormalFormGame, limits: &Limits) -> Result<String> {
    let budget = &mut Budget::start(limits)?;
    // The first check only spares the copying. A game may change, so all sizes come from the copy.
    Shape::of(&game, budget.meter())?.two_players(WHAT)?;
    let table = Table::from_game(game, limits)?;
    let [rows, columns] = table.shape().two_players(WHAT)?;
    budget.hold(table.shape().payoffs())?;
    let mut cells = match single_numbers(&table, budget)? {
        Some(numbers) => numbers,
        None => pairs(&table, budget)?,
    };
    let [side, top] = [0, 1].map(|player| labels(&table, player, rows * columns));
    if side.is_none() || top.is_none() {
        keep_from_looking_like_labels(&mut cells, columns);
    }

    let mut file = String::new();
    if let Some(title) = table.title() {
        let title = if is_mistakable(&title) { guarded(&title) } else { title };
        budget.append(&mut file, &format!("{}\n\n", quoted(&title)))?;
    }
    if let Some(top) = top {
        let corner = player_names(&table).map_or_else(String::new, |both| names::corner(&both));
        let corner = side.is_some().then(|| quoted(&corner));
        budget.append(&mut file, &line(corner.iter().chain(&top)))?;
    }
    for (row, cells) in cells.chunks(columns).enumerate() {
        budget.append(&mut file, &line(side.iter().map(|side| &side[row]).chain(cells)))?;
    }
    Ok(file)
}

fn line<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    cells.map(String::as_str).collect::<Vec<_>>().join(",") + "\n"
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The cells that name the strategies of `player`, if the file is to have them.
fn labels(table: &Table, player: usize, cells: usize) -> Option<Vec<String>> {
    let labels = match table.player_name(player) {
        Some(_) => names_or_numbers(table, player),
        None => strategy_names(table, player)?,
    };
    let has_corner = table.player_name(player).or(table.strategy_name(1 - player, 0)).is_some();
    let cell = |(index, label): (usize, &String)| {
        // Quotes are enough to set a small whole number apart from two or more payoffs.
        let is_count =
            cells > 1 && label.parse().is_ok_and(|count: u32| count.to_string() == *label);
        let needs_guard = is_mistakable(label) && !is_count
            || index == 0 && !has_corner && is_heading(label)
            || index + 1 == labels.len() && is_summary(label, labels.len());
        if needs_guard { quoted(&guarded(label)) } else { quoted(label) }
    };
    Some(labels.iter().enumerate().map(cell).collect())
}

/// The row player's payoffs, if they say it all and a spreadsheet would keep them.
fn single_numbers(table: &Table, budget: &mut Budget) -> Result<Option<Vec<String>>> {
    cells(table, budget, |first, second| short_decimal(first).filter(|_| *second == -first))
}

fn pairs(table: &Table, budget: &mut Budget) -> Result<Vec<String>> {
    let text = |payoff: &Rational| short_decimal(payoff).unwrap_or_else(|| payoff.to_string());
    let pair = |a: &Rational, b: &Rational| Some(format!("\"({}, {})\"", text(a), text(b)));
    Ok(cells(table, budget, pair)?.unwrap_or_default())
}

/// The text of every cell, row by row, unless `text` has none for one of them.
fn cells(
    table: &Table,
    budget: &mut Budget,
    text: impl Fn(&Rational, &Rational) -> Option<String>,
) -> Result<Option<Vec<String>>> {
    let mut cells = Vec::new();
    for row in 0..table.strategies(0) {
        for column in 0..table.strategies(1) {
            let [first, second] = [0, 1].map(|player| table.payoff(player, &[row, column]));
            budget.hold_payoff(&first)?;
            budget.hold_payoff(&second)?;
            let Some(cell) = text(&first, &second) else { return Ok(None) };
            budget.hold_text(&cell)?;
            cells.push(cell);
        }
    }
    Ok(Some(cells))
}

fn short_decimal(number: &Rational) -> Option<String> {
    let mut digits = Some(number.abs()).filter(|_| number.items() == 1)?;
    for places in 0..=SAFE_DIGITS as usize {
        if digits.is_integer() {
            let is_short = digits < 10_i64.pow(SAFE_DIGITS).into();
            return is_short.then(|| format!("{number:.places$}"));
        }
        digits *= 10;
    }
    None
}

/// Writes the first payoff as `1.0` where a first row or column such as 1, 2, 3 could be labels.
fn keep_from_looking_like_labels(cells: &mut [String], columns: usize) {
    let is_regular = |edge: Vec<Cell<'_>>| edge.len() > 1 && Series::new(&edge).is_regular();
    let top = cells[..columns].iter().map(|text| Cell::new(text.as_str(), false));
    let side = cells.iter().step_by(columns).map(|text| Cell::new(text.as_str(), false));
    if is_regular(top.collect()) || is_regular(side.collect()) {
        cells[0].push_str(".0");
    }
}

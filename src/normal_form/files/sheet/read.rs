//! The reader's steps, in order.

use super::cell::Cell;
use super::halves::Halves;
use super::layout::Layout;
use super::outline::{Outline, is_fence};
use super::{CsvOptions, markdown, names, separator};
use crate::normal_form::Table;
use crate::normal_form::files::budget::Budget;
use crate::normal_form::files::{check_not_a_path, encoding};
use crate::{Limits, Result};

/// Reads a game of two players from a payoff table, as Excel, LibreOffice, Google Sheets, pandas,
/// R or numpy saves it, or in Markdown. `bytes` is the contents of the file, not its path.
///
/// A cell is a pair, such as `(3, 1)`, or one number: what the column player pays the row player.
/// The separator, the encoding, the labels and the way of writing numbers are detected, and a
/// title above or a note below is set aside. Every number is exact: `12.5%` is 1/8. The
/// [guide](crate::guide::files) lists the forms.
///
/// ```
/// use game_theory::Limits;
/// use game_theory::normal_form::{CsvOptions, NormalFormGame, read_csv};
///
/// let file = "Kicker\\Keeper;Left;Right\nLeft;58,3%;95%\nRight;93%;70%\n";
/// let game = read_csv(file, &CsvOptions::default(), &Limits::default())?;
///
/// assert_eq!(game.player_name(1).unwrap(), "Keeper");
/// assert_eq!(game.payoff(0, &[0, 0]).to_string(), "583/1000");
/// # Ok::<(), game_theory::Error>(())
/// ```
///
/// # Errors
///
/// - [`Invalid::File`](crate::Invalid::File) names the line, and the column if one cell is at fault.
/// - [`Invalid::AmbiguousCell`](crate::Invalid::AmbiguousCell) names a cell that can be read in two
///   ways, and the method of [`CsvOptions`] that settles it.
/// - [`Invalid::Inconsistent`](crate::Invalid::Inconsistent) if the separator is a letter, a digit,
///   a point, a minus, a quote or a line end.
/// - [`Error::Stopped`](crate::Error::Stopped) at a limit. A cell counts as four to six items, and a
///   number may not pass [`Limits::max_digits`].
///
/// # Cost
///
/// Time and memory in proportion to the file. The default limits allow eight million cells.
pub fn read_csv(bytes: impl AsRef<[u8]>, options: &CsvOptions, limits: &Limits) -> Result<Table> {
    let budget = &mut Budget::start(limits)?;
    let text = encoding::unicode_or_windows(bytes.as_ref())?;
    check_not_a_path(&text)?;
    budget.check_exponents(&text)?;
    let rule = markdown::rule_line(&text);
    let mut splitter = separator::splitter(&text, rule.map(|_| markdown::BAR), options, budget)?;
    let mut rows = Vec::new();
    while let Some(row) = splitter.next_row(budget)? {
        rows.push(row);
    }
    if let Some(line) = rule.filter(|_| splitter.separator == markdown::BAR) {
        markdown::strip(&mut rows, line, options)?;
    }
    let mut outline = Outline::find(&mut rows, splitter.separator)?;
    if let Some(halves) = Halves::find(&outline, options)? {
        halves.join(&mut rows);
        outline = Outline::find(&mut rows, splitter.separator)?;
    }
    let layout = Layout::find(&outline, options)?;
    let payoffs = layout.body.payoffs(splitter.separator, options, budget)?;

    let table = Table::new(&[layout.body.rows.len(), layout.body.columns.len()], payoffs)?;
    let table = with_names(table, &layout)?;
    Ok(match title(&outline, &layout) {
        Some(title) => table.with_title(title),
        None => table,
    })
}

fn with_names(mut table: Table, layout: &Layout<'_>) -> Result<Table> {
    let Layout { header, label_column, body, .. } = layout;
    if let &Some(column) = label_column {
        table =
            table.with_strategy_names(0, body.rows.iter().map(|row| label(row.cell(column))))?;
    }
    if let Some(header) = header {
        let labels = body.columns.clone().map(|column| label(header.cell(column)));
        table = table.with_strategy_names(1, labels)?;
    }
    let corner = header.zip(*label_column).map(|(header, column)| header.cell(column));
    match corner.and_then(|corner| names::players(&corner.text)) {
        Some(players) => table.with_player_names(players),
        None => Ok(table),
    }
}

/// The first line above the table, unless it stands over the payoffs as a caption.
fn title(outline: &Outline<'_>, layout: &Layout<'_>) -> Option<String> {
    let row = layout.titles.iter().find(|row| !is_fence(row))?;
    let words: Vec<_> = row.filled().map(label).collect();
    let between = if outline.by_spaces() { " " } else { ", " };
    (row.start() <= outline.columns.start).then(|| words.join(between))
}

fn label<'a>(cell: &'a Cell<'_>) -> &'a str {
    names::unguarded(&cell.text)
}

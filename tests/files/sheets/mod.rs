//! Reading spreadsheets.

mod cells;
mod dialects;
mod exports;
mod halves;
mod layouts;
mod markdown;
mod refusals;

use game_theory::Result;
use game_theory::normal_form::{CsvOptions, NormalFormGame, Table, read_csv};

use crate::common::{LIMITS, numbers};
use crate::files::games::labelled;

fn read(file: impl AsRef<[u8]>) -> Result<Table> {
    read_csv(file, &CsvOptions::new(), LIMITS)
}

/// A zero-sum game from rows such as `1 2; 3 4`, with labels such as `a|b`.
fn zero_sum(rows: &str, side: &str, top: &str) -> Table {
    labelled(Table::zero_sum(rows.split(';').map(numbers)).unwrap(), &[side, top])
}

/// The payoffs and the labels, as text.
fn grid(game: Table) -> String {
    let has_labels = [0, 1].map(|player| game.strategy_name(player, 0).is_some());
    format!("{has_labels:?}\n{}", game.with_title(""))
}

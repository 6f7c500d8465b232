//! Games as text: Gambit's `.nfg`, and the exports of spreadsheets.

mod budget;
mod encoding;
mod escape;
mod nfg;
#[cfg(feature = "csv")]
mod sheet;

pub use nfg::{read_nfg, write_nfg};
#[cfg(feature = "csv")]
pub use sheet::{CsvOptions, read_csv, write_csv};

use super::{NormalFormGame, Table};
use crate::{Error, Invalid};

/// The error for a fault on `line`, which counts from 1.
fn fault(line: usize, problem: impl ToString) -> Error {
    Invalid::File { line, column: None, problem: problem.to_string() }.into()
}

/// The line on which the text that follows `before` starts. A line ends in LF, CR or both.
fn line_after(before: &[u8]) -> usize {
    let ends_line = |at: usize| match before[at] {
        b'\r' => before.get(at + 1) != Some(&b'\n'),
        byte => byte == b'\n',
    };
    1 + (0..before.len()).filter(|&at| ends_line(at)).count()
}

fn player_names(table: &Table) -> Option<Vec<String>> {
    (0..table.players()).map(|player| table.player_name(player)).collect()
}

fn strategy_names(table: &Table, player: usize) -> Option<Vec<String>> {
    (0..table.strategies(player)).map(|strategy| table.strategy_name(player, strategy)).collect()
}

/// The names of a player's strategies, or else 1, 2, 3, …, for a file that must have some.
fn names_or_numbers(table: &Table, player: usize) -> Vec<String> {
    let numbers = || (1..=table.strategies(player)).map(|number| number.to_string()).collect();
    strategy_names(table, player).unwrap_or_else(numbers)
}

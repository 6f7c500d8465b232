//! Games as text: Gambit's `.nfg`, and the exports of spreadsheets.

mod budget;
mod nfg;

pub use nfg::read_nfg;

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

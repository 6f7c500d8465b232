//! Payoff tables as spreadsheets save them.
//!
//! Text is split into `rows`. All guessing is in `infer`, which gives a `plan` or asks a question.
//! `extract` follows the plan, and accounts for every cell.

mod cell;
mod extract;
mod infer;
mod labels;
mod numeral;
mod options;
mod plan;
mod read;
mod rows;
mod write;

pub use options::CsvOptions;
pub use read::read_csv;
pub use write::write_csv;

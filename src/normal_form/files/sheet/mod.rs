//! Payoff tables as spreadsheets save them.
//!
//! Reading goes from text to rows (`separator`, `split`, `markdown`), finds the table among them
//! (`outline`), joins pairs that take two cells (`halves`), tells labels from payoffs (`header`,
//! `layout`), and reads those in one notation (`payoffs`).

mod cell;
mod halves;
mod header;
mod layout;
mod markdown;
mod names;
mod numeral;
mod options;
mod outline;
mod payoffs;
mod read;
mod separator;
mod series;
mod split;
mod write;

pub use options::CsvOptions;
pub use read::read_csv;
pub use write::write_csv;

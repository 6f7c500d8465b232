//! From a file to a game.

use std::path::Path;

use clap::Args;
use clap::builder::BoolishValueParser;
use game_theory::normal_form::{self, CsvOptions, Table};
use game_theory::{Error, Invalid, Limits};

use crate::common::Fallible;

#[derive(Args)]
pub struct Sheet {
    /// The character between cells, or `tab`, or `spaces`
    #[arg(long, value_name = "CHARACTER", value_parser = parse_separator)]
    separator: Option<char>,
    /// Whether numbers are written as 1.234,5
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    decimal_comma: Option<bool>,
    /// Whether a cell holds both players' payoffs
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    pairs: Option<bool>,
    /// Whether the first column names the rows
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    row_labels: Option<bool>,
    /// Whether the first row names the columns
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    column_labels: Option<bool>,
    /// Whether a last row or column such as "Total" is a summary to leave out
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    totals: Option<bool>,
}

fn parse_separator(text: &str) -> Result<char, std::char::ParseCharError> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "spaces" => Ok(' '),
        _ => text.parse(),
    }
}

impl Sheet {
    fn options(&self) -> CsvOptions {
        let mut options = self.separator.into_iter().fold(CsvOptions::new(), CsvOptions::separator);
        options = self.decimal_comma.into_iter().fold(options, CsvOptions::decimal_comma);
        options = self.pairs.into_iter().fold(options, CsvOptions::pairs);
        options = self.row_labels.into_iter().fold(options, CsvOptions::row_labels);
        options = self.column_labels.into_iter().fold(options, CsvOptions::column_labels);
        self.totals.into_iter().fold(options, CsvOptions::totals)
    }
}

pub fn read(file: &Path, sheet: &Sheet) -> Fallible<Table> {
    let bytes = std::fs::read(file)?;
    let is_named_nfg = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("nfg"));
    let game = if is_named_nfg || bytes.starts_with(b"NFG 1 ") || bytes.starts_with(b"EFG 2 ") {
        normal_form::read_nfg(bytes, &Limits::default())
    } else {
        normal_form::read_csv(bytes, &sheet.options(), &Limits::default())
    };
    game.map_err(|error| match error {
        // Each flag is named after the library's option.
        Error::Invalid(Invalid::AmbiguousCell { option, .. }) => {
            let name = option.trim_start_matches("CsvOptions::").replace('_', "-");
            let values = if name == "separator" { ",|spaces" } else { "yes|no" };
            error.to_string().replace(option, &format!("`--{name} {values}`")).into()
        }
        _ => error.into(),
    })
}

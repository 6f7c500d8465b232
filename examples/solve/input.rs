//! From a file to a game.

use std::path::Path;

use clap::Args;
use clap::builder::BoolishValueParser;
use game_theory::normal_form::{self, CsvOptions, Table};
use game_theory::{Limits, Rational};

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
    /// Whether a row or column that looks like a total, a mean or a rank is one, to leave out
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    totals: Option<bool>,
    /// Whether the file is a list, with a row for each pair of strategies
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new())]
    long_form: Option<bool>,
    /// What the two sides of a match add up to, in a chart with gaps; 100% is 1
    #[arg(long, value_name = "NUMBER", allow_hyphen_values = true)]
    match_total: Option<Rational>,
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
        options = self.long_form.into_iter().fold(options, CsvOptions::long_form);
        options = self.match_total.iter().fold(options, CsvOptions::match_total);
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
    game.map_err(|error| with_flags(&error.to_string()).into())
}

/// Rewrites the library's option in `message` as the flag of that name, with the likely answers.
fn with_flags(message: &str) -> String {
    let Some((question, rest)) = message.rsplit_once("set CsvOptions::") else {
        return message.to_owned();
    };
    let (option, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let answers = match (option, question.rsplit_once("add up to ")) {
        ("separator", _) if question.ends_with("semicolons; ") => ",|;".to_owned(),
        ("separator", _) => ",|spaces".to_owned(),
        ("match_total", Some((_, totals))) => {
            totals.trim_end_matches("; ").replace(", ", "|").replace(" or ", "|")
        }
        _ => "yes|no".to_owned(),
    };
    format!("{question}set `--{} {answers}` {rest}", option.replace('_', "-"))
}

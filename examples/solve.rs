//! Solves a game from Gambit's `.nfg` file or a spreadsheet's text export.
//!
//! ```text
//! cargo run --release --example solve -- win-rates.csv
//! cargo run --release --example solve -- dilemma.nfg --method correlated --json
//! ```

mod common;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::BoolishValueParser;
use clap::{Args, Parser, ValueEnum};
use common::{Fallible, timed};
use game_theory::normal_form::{
    self, CsvOptions, Dominance, Mixed, NormalFormGame, Table, Welfare,
};
use game_theory::{Error, Invalid, Limits, Rational};
use serde_json::{Value, json};

/// Solves a game in normal form, exactly.
#[derive(Parser)]
struct Arguments {
    /// Gambit's .nfg, or else a payoff table saved from a spreadsheet as text
    file: PathBuf,
    /// What to find [default: what suits the game]
    #[arg(long)]
    method: Option<Method>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "For a spreadsheet that can be read in two ways")]
    sheet: Sheet,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// The value and the optimal mixes of a constant-sum game
    ZeroSum,
    /// One Nash equilibrium of two players
    One,
    /// Every Nash equilibrium of two players
    All,
    /// The equilibria in which nobody mixes
    Pure,
    /// The strategies that survive iterated strict dominance by mixtures
    Undominated,
    /// The correlated equilibrium with the largest total payoff
    Correlated,
}

#[derive(Args)]
struct Sheet {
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

fn main() -> ExitCode {
    common::run(|arguments: Arguments, out| {
        let Arguments { file, method, json, sheet } = arguments;
        let game = &read(&file, &sheet).map_err(|error| format!("{}: {error}", file.display()))?;
        let mut report = Report { game, json, out };
        match method.unwrap_or_else(|| suitable_method(game)) {
            Method::ZeroSum => report.zero_sum(),
            Method::One => report.one(),
            Method::All => report.all(),
            Method::Pure => report.pure(),
            Method::Undominated => report.undominated(),
            Method::Correlated => report.correlated(),
        }
    })
}

fn read(file: &Path, sheet: &Sheet) -> Fallible<Table> {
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

fn suitable_method(game: &Table) -> Method {
    const QUICK_TO_LIST: usize = 32;
    if game.players() != 2 {
        return Method::Pure;
    }
    let (rows, columns) = (game.strategies(0), game.strategies(1));
    let total = |cell: [usize; 2]| game.payoff(0, &cell) + game.payoff(1, &cell);
    let mut cells = (0..rows).flat_map(|row| (0..columns).map(move |column| [row, column]));
    if cells.all(|cell| total(cell) == total([0, 0])) {
        Method::ZeroSum
    } else if rows + columns <= QUICK_TO_LIST {
        Method::All
    } else {
        Method::One
    }
}

/// Solves a game by each method, and prints the answer for a script or for a person.
struct Report<'a> {
    game: &'a Table,
    json: bool,
    out: &'a mut dyn Write,
}

impl Report<'_> {
    fn zero_sum(&mut self) -> Fallible {
        let (solution, seconds) = timed(|limits| normal_form::solve_zero_sum(self.game, limits))?;
        if self.json {
            let (value, mixes) = (solution.value().to_string(), exact(solution.mixes()));
            return self.object(json!({ "value": value, "equilibria": [mixes] }), seconds);
        }
        self.heading(&format!("The value to {} is {}", self.player(0), shown(solution.value())))?;
        self.mixes(solution.mixes())
    }

    fn one(&mut self) -> Fallible {
        let (found, seconds) = timed(|limits| normal_form::one_equilibrium(self.game, limits))?;
        if self.json {
            return self.object(json!({ "equilibria": [exact(found.mixes())] }), seconds);
        }
        self.heading(&format!("One equilibrium, paying {}", paying(found.payoffs())))?;
        self.mixes(found.mixes())
    }

    fn all(&mut self) -> Fallible {
        let (set, seconds) = timed(|limits| normal_form::all_equilibria(self.game, limits))?;
        let components = set.components();
        if self.json {
            let extreme: Value = set.extreme().iter().map(|each| exact(each.mixes())).collect();
            let answer = json!({ "equilibria": extreme, "components": components.len() });
            return self.object(answer, seconds);
        }
        self.heading(&format!("Separate sets of equilibria: {}", components.len()))?;
        for (number, component) in (1..).zip(components) {
            if let [alone] = component.extreme() {
                writeln!(self.out, "\n{number}. One point, paying {}", paying(alone.payoffs()))?;
                self.mixes(alone.mixes())?;
                continue;
            }
            writeln!(self.out, "\n{number}. A connected set: {component}")?;
            for corner in component.extreme() {
                writeln!(self.out, "\n  A corner of it, paying {}", paying(corner.payoffs()))?;
                self.mixes(corner.mixes())?;
            }
        }
        Ok(())
    }

    fn pure(&mut self) -> Fallible {
        let (profiles, seconds) = timed(|limits| normal_form::pure_equilibria(self.game, limits))?;
        if self.json {
            return self.object(json!({ "pure": profiles }), seconds);
        }
        self.heading(&format!("Pure equilibria: {}", profiles.len()))?;
        for profile in profiles {
            let payoffs = paying(self.game.payoffs_at(&profile).unwrap_or_default());
            writeln!(self.out, "  {}, paying {payoffs}", self.profile(&profile))?;
        }
        Ok(())
    }

    fn undominated(&mut self) -> Fallible {
        let rule = Dominance::strict().by_mixes(true);
        let (rest, seconds) =
            timed(|limits| normal_form::remove_dominated(self.game, rule, limits))?;
        if self.json {
            return self.object(json!({ "undominated": rest.kept() }), seconds);
        }
        self.heading("The strategies that survive iterated strict dominance")?;
        for (player, kept) in rest.kept().iter().enumerate() {
            let names: Vec<_> = kept.iter().map(|&kept| self.strategy(player, kept)).collect();
            writeln!(self.out, "  {}: {}", self.player(player), names.join(", "))?;
        }
        Ok(())
    }

    fn correlated(&mut self) -> Fallible {
        let (lottery, seconds) = timed(|limits| {
            normal_form::correlated_equilibrium(self.game, &Welfare::total(), limits)
        })?;
        if self.json {
            let pairs =
                lottery.iter().map(|(profile, chance)| json!([profile, chance.to_string()]));
            return self.object(json!({ "correlated": pairs.collect::<Value>() }), seconds);
        }
        let payoffs = paying(lottery.payoffs());
        self.heading(&format!("The correlated equilibrium with the best total, paying {payoffs}"))?;
        let draws = lottery.iter().map(|(profile, chance)| (self.profile(profile), chance));
        self.chances(draws.collect())
    }

    fn object(&mut self, mut answer: Value, seconds: f64) -> Fallible {
        let names = |player| -> Value {
            (0..self.game.strategies(player)).map(|each| self.strategy(player, each)).collect()
        };
        answer["strategies"] = (0..self.game.players()).map(names).collect();
        answer["seconds"] = seconds.into();
        Ok(writeln!(self.out, "{answer}")?)
    }

    /// Shows how the file was read, and then the first line of the answer.
    fn heading(&mut self, answer: &str) -> Fallible {
        let players = 0..self.game.players();
        let sizes: Vec<_> =
            players.map(|player| self.game.strategies(player).to_string()).collect();
        let title = self.game.title().unwrap_or_else(|| "The game".to_owned());
        Ok(writeln!(self.out, "{title}: {} strategies\n\n{answer}", sizes.join(" × "))?)
    }

    fn mixes(&mut self, mixes: &[Mixed]) -> Fallible {
        for (player, mix) in mixes.iter().enumerate() {
            writeln!(self.out, "  {} plays", self.player(player))?;
            let played = mix.support().map(|each| (self.strategy(player, each), &mix[each]));
            self.chances(played.collect())?;
        }
        Ok(())
    }

    fn chances(&mut self, rows: Vec<(String, &Rational)>) -> Fallible {
        const WIDEST: usize = 60;
        let widths = rows.iter().map(|(name, _)| name.chars().count());
        let width = widths.max().unwrap_or(0).min(WIDEST);
        for (name, chance) in rows {
            let line = format!("{name:width$}  {chance:.6}  {}", short(chance).unwrap_or_default());
            writeln!(self.out, "    {}", line.trim_end())?;
        }
        Ok(())
    }

    fn player(&self, player: usize) -> String {
        self.game.player_name(player).unwrap_or_else(|| format!("Player {}", player + 1))
    }

    /// Strategies with no names count from 1, as they do in Gambit and in a spreadsheet.
    fn strategy(&self, player: usize, strategy: usize) -> String {
        self.game.strategy_name(player, strategy).unwrap_or_else(|| (strategy + 1).to_string())
    }

    fn profile(&self, profile: &[usize]) -> String {
        let names = profile.iter().enumerate().map(|(player, &each)| self.strategy(player, each));
        format!("({})", names.collect::<Vec<_>>().join(", "))
    }
}

fn exact(mixes: &[Mixed]) -> Value {
    let texts =
        |mix: &Mixed| -> Value { mix.probabilities().iter().map(|p| p.to_string()).collect() };
    mixes.iter().map(texts).collect()
}

/// The fraction, unless it is too long for a person to read. `--json` has them all.
fn short(number: &Rational) -> Option<String> {
    (number.denom().bits() <= 100).then(|| number.to_string())
}

fn shown(number: &Rational) -> String {
    match short(number) {
        Some(whole) if number.is_integer() => whole,
        Some(fraction) => format!("{fraction} ({number:.6})"),
        None => format!("about {number:.6}"),
    }
}

fn paying(payoffs: &[Rational]) -> String {
    payoffs.iter().map(shown).collect::<Vec<_>>().join(" and ")
}

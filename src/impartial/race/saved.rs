//! The stored form of a solved race. Reading solves it again.

use std::collections::HashSet;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::solution::Method;
use super::table::Table;
use super::{Board, RaceSolution, SumRaceGame, UniformRace, solve_race};
use crate::impartial::saved::check_answers;
use crate::impartial::{Outcome, Verdict};
use crate::stored::with_limits;
use crate::{Invalid, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename = "RaceSolution", rename_all = "snake_case")]
enum Saved {
    /// The rules say it all, in far less room than a list.
    Rules(UniformRace),
    Table(Listed),
}

#[derive(Serialize, Deserialize)]
struct Listed {
    steps: Vec<i64>,
    /// Each total and step that the race does not allow.
    disallowed: Vec<(u64, i64)>,
    /// One for each total, from 0 to the target.
    verdicts: Vec<Verdict>,
}

impl Listed {
    fn new(board: &Board, table: &Table) -> Self {
        let banned_at = |total| {
            let steps = board.steps.iter().enumerate();
            steps
                .filter_map(move |(index, &step)| table.bans(total, index).then_some((total, step)))
        };
        Self {
            steps: board.steps.clone(),
            disallowed: (0..board.target).flat_map(banned_at).collect(),
            verdicts: (0..=board.target).map(|total| table.verdict(total)).collect(),
        }
    }

    fn open(&self) -> Result<RaceSolution> {
        if self.verdicts.is_empty() {
            return Err(Invalid::Empty { what: "the list of verdicts" }.into());
        }
        let race = Replay { listed: self, disallowed: self.disallowed.iter().copied().collect() };
        let solution = with_limits(|limits| solve_race(race, limits))?;
        let mut verdicts = (0..).zip(&self.verdicts);
        check_answers(verdicts.all(|(total, &saved)| solution.verdict(total) == Ok(saved)))?;
        Ok(solution)
    }
}

/// The race that a list describes.
struct Replay<'a> {
    listed: &'a Listed,
    disallowed: HashSet<(u64, i64)>,
}

impl SumRaceGame for Replay<'_> {
    fn target(&self) -> u64 {
        self.listed.verdicts.len() as u64 - 1
    }

    fn steps(&self) -> Vec<i64> {
        self.listed.steps.clone()
    }

    fn allows(&self, total: u64, step: i64) -> bool {
        !self.disallowed.contains(&(total, step))
    }

    fn ending(&self, total: u64) -> Outcome {
        self.listed.verdicts[total as usize].outcome()
    }
}

impl Serialize for RaceSolution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = match &self.0 {
            Method::Table(board, table) => Saved::Table(Listed::new(board, table)),
            Method::Formula(race, _) | Method::Period(race, _) => Saved::Rules(race.clone()),
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RaceSolution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let solution = match Saved::deserialize(deserializer)? {
            Saved::Rules(race) if race.subtraction("a period").is_ok() => {
                with_limits(|limits| Self::by_fastest_method(&race, limits))
            }
            Saved::Rules(race) => Self::by_formula(&race),
            Saved::Table(listed) => listed.open(),
        };
        solution.map_err(de::Error::custom)
    }
}

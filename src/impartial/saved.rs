//! The stored forms of solved games.
//!
//! Each holds the game and its answers. Reading solves the game again and compares, so a loaded
//! answer is as sure as a fresh one.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Grundy, GrundyTable, ImpartialGame, Solution, Verdict, grundy_values, solve};
use crate::{Invalid, Limits, Result};

/// The default limits, or more for a file that is itself large: room for a move between every two
/// entries.
pub(super) fn limits_for(entries: usize) -> Limits {
    let entries = entries as u64;
    let items = entries.saturating_mul(entries.max(1 << 10));
    Limits::new().max_size(items.max(Limits::DEFAULT_MAX_SIZE))
}

pub(super) fn check_answers(agree: bool) -> Result<()> {
    if agree {
        return Ok(());
    }
    Err(Invalid::inconsistent("the saved answers are not those of the saved game").into())
}

/// Implements both traits for a `$Solved` game, whose `$solver` gives each position an `$answer`.
macro_rules! saved_with_its_game {
    ($Solved:ident, $solver:ident, $look_up:ident, $answer:ident: $Answer:ty) => {
        const _: () = {
            #[derive(Serialize, Deserialize)]
            struct Saved<G, P> {
                game: G,
                /// The start comes first.
                positions: Vec<Entry<P>>,
            }

            #[derive(Serialize, Deserialize)]
            struct Entry<P> {
                position: P,
                $answer: $Answer,
            }

            impl<G: ImpartialGame<Position: Serialize> + Serialize> Serialize for $Solved<G> {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let entries =
                        self.iter().map(|(position, $answer)| Entry { position, $answer });
                    Saved { game: self.game(), positions: entries.collect() }.serialize(serializer)
                }
            }

            impl<'de, G> Deserialize<'de> for $Solved<G>
            where
                G: ImpartialGame<Position: Deserialize<'de>> + Deserialize<'de>,
            {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    open(Saved::deserialize(deserializer)?).map_err(de::Error::custom)
                }
            }

            fn open<G: ImpartialGame>(saved: Saved<G, G::Position>) -> Result<$Solved<G>> {
                let Saved { game, positions } = saved;
                let start =
                    positions.first().ok_or(Invalid::Empty { what: "the list of positions" })?;
                let solved = $solver(game, start.position.clone(), &limits_for(positions.len()))?;
                let agrees = |entry: &Entry<_>| {
                    solved.$look_up(&entry.position).as_ref() == Some(&entry.$answer)
                };
                check_answers(
                    solved.iter().len() == positions.len() && positions.iter().all(agrees),
                )?;
                Ok(solved)
            }
        };
    };
}

saved_with_its_game!(Solution, solve, verdict, verdict: Verdict);
saved_with_its_game!(GrundyTable, grundy_values, value_at, value: Grundy);

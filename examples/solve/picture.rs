//! The flag `--svg`.

use std::path::Path;

use game_theory::Limits;
use game_theory::normal_form::{NormalFormGame, Table, draw_best_replies, draw_phase_portrait};

use crate::common::Fallible;

/// Saves the picture that suits the game's size.
pub fn save(game: &Table, file: &Path) -> Fallible {
    let draw = if game.strategies(0) == 2 { draw_best_replies } else { draw_phase_portrait };
    let svg = draw(game, &Limits::default())?;
    Ok(std::fs::write(file, svg).map_err(|error| format!("{}: {error}", file.display()))?)
}

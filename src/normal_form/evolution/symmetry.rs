//! The check that a game treats its two players alike.

use crate::limits::Meter;
use crate::linear::Matrix;
use crate::normal_form::{NormalFormGame, Shape};
use crate::{Result, Unsupported};

/// What each row earns against each column, for either player, or an error that says that `what`
/// is for symmetric games.
pub(crate) fn symmetric_payoffs(
    game: &impl NormalFormGame,
    what: &'static str,
    meter: &Meter,
) -> Result<Matrix> {
    let [rows, columns] = Shape::of(game, meter)?.two_players(what)?;
    if rows != columns {
        let needs = "a symmetric game, in which both players have the same strategies";
        let found = format!("this game is {rows} × {columns}");
        return Err(Unsupported::Requirement { what, needs, found }.into());
    }
    Matrix::build([rows, columns], meter, |row, column| {
        let (first, second) = (game.payoff(0, &[row, column]), game.payoff(1, &[column, row]));
        if first != second {
            return Err(Unsupported::NotSymmetric { row, column, first, second }.into());
        }
        Ok(first)
    })
}

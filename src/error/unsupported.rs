/// Why a solver does not apply to a sound game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsupported {
    /// The question is for two players only.
    #[error("{what} needs exactly 2 players, and this game has {players}")]
    #[non_exhaustive]
    NotTwoPlayers {
        /// What was asked for.
        what: &'static str,
        /// How many players the game has.
        players: usize,
    },
    /// Mixed Nash equilibria of three or more players have no exact answer in fractions.
    #[error(
        "mixed Nash equilibria of {players} players can be irrational, so no fraction states them: \
         use pure_equilibria or correlated_equilibrium, or test a guess with is_equilibrium"
    )]
    #[non_exhaustive]
    IrrationalEquilibria {
        /// How many players the game has.
        players: usize,
    },
    /// The two payoffs do not add up to the same number in every cell.
    #[error(
        "the game is not constant-sum: the payoffs add up to {expected} in the first cell, but to \
         {found} in row {row}, column {column} (counting from 0); use one_equilibrium or all_equilibria"
    )]
    #[non_exhaustive]
    NotConstantSum {
        /// The row of a cell that differs, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
        /// The sum in the first cell, as text.
        expected: String,
        /// The sum in this cell, as text.
        found: String,
    },
    /// Grundy values exist only where a player with no move loses.
    #[error(
        "Grundy values need normal play, but a player with no move at {position} does not lose"
    )]
    #[non_exhaustive]
    NotNormalPlay {
        /// A position that ends otherwise, in its `Debug` form.
        position: String,
    },
    /// The game lacks a property that the method rests on.
    #[error("{what} needs {needs}, but {found}")]
    #[non_exhaustive]
    Requirement {
        /// What was asked for.
        what: &'static str,
        /// The property.
        needs: &'static str,
        /// Where the game departs from it.
        found: String,
    },
}

//! What each cell of a sheet is. Plain data: `infer` writes it, and `extract` follows it.

use super::cell::{Place, Sheet};
use super::numeral::Notation;
use crate::Rational;

/// A pair of things has the row player's first.
#[derive(Default)]
pub(super) struct Plan {
    pub title: Option<String>,
    /// The rows and the columns that hold titles, notes, totals or the names of players.
    pub aside: [Vec<usize>; 2],
    /// The cell that may name the players.
    pub corner: Option<Place>,
    pub strategies: [Vec<Strategy>; 2],
    /// One for each pair of strategies, row by row.
    pub sources: Vec<Source>,
    /// How far down and across the second payoff is, if a pair takes two cells.
    pub second_half: Option<Place>,
    pub notation: Notation,
    /// What the two sides of a match add up to, in a chart with gaps.
    pub match_total: Rational,
}

#[derive(Clone, Copy)]
pub(super) struct Strategy {
    /// Its row or column in the sheet.
    pub line: usize,
    pub label: Option<Place>,
}

impl Strategy {
    pub fn name<'a>(&self, sheet: &'a Sheet<'_>) -> &'a str {
        self.label.map_or("", |place| &sheet.cell(place).text)
    }
}

/// Where the payoffs of one pair of strategies come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Written(Place),
    /// The other side of the match in that cell.
    Mirror(Place),
    /// An even match, for which that cell is a gap.
    Even(Place),
}

//! Chomp: bite a square off a bar, with all that lies beyond it in both directions. The square
//! (1, 1) is poisoned, so a player who has nothing else left loses.

use std::ops::ControlFlow;

use game_theory::impartial::ImpartialGame;

/// A position is the outline of the bar, as a path with a bit for each step. It starts under the first
/// column: a 0 runs along one column, and a 1 climbs one row. Empty rows are left out.
pub struct Chomp;

impl Chomp {
    /// The whole bar, if its outline fits.
    pub fn bar(rows: u32, columns: u32) -> Option<u64> {
        (rows.saturating_add(columns) <= 64).then(|| ((1 << rows) - 1) << columns)
    }

    /// The length of each row, from the last to the first.
    fn lengths(mut outline: u64) -> impl Iterator<Item = u32> {
        (0..outline.count_ones()).map(move |below| {
            let length = outline.trailing_zeros() - below;
            outline &= outline - 1;
            length
        })
    }

    pub fn area(&outline: &u64) -> u64 {
        Self::lengths(outline).sum::<u32>().into()
    }
}

impl ImpartialGame for Chomp {
    type Position = u64;
    /// The row and the column of the bite, from 1.
    type Move = (u32, u32);

    fn moves(&self, outline: &u64) -> Vec<((u32, u32), u64)> {
        let mut moves = Vec::new();
        let _ = self.visit_moves(outline, &mut |bite, left| {
            moves.push((bite, left));
            ControlFlow::Continue(())
        });
        moves
    }

    /// A bite pairs a step along with a later climb, and moves all the climbs between them forward.
    #[inline]
    fn visit_moves(
        &self,
        &outline: &u64,
        visit: &mut dyn FnMut((u32, u32), u64) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let rows = outline.count_ones();
        for (below, length) in (0..).zip(Self::lengths(outline)) {
            let (row, climb) = (rows - below, length + below);
            let mut steps_along = !outline;
            for column in 1..=length {
                let step = steps_along.trailing_zeros();
                steps_along &= steps_along - 1;
                let climbs = climb - step - (length - column);
                let between = (u64::MAX << step) & (u64::MAX >> (63 - climb));
                let left = outline & !between | ((1 << climbs) - 1) << step;
                if (row, column) != (1, 1) {
                    visit((row, column), left >> left.trailing_ones())?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

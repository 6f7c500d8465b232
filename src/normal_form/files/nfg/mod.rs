//! Gambit's `.nfg` format.

mod read;
mod tokens;
mod write;

pub use read::read_nfg;
pub use write::write_nfg;

use crate::normal_form::Shape;

/// The place in a table of each profile, in the order of a file: the first player's strategy
/// changes fastest. The table must fit in memory.
fn places_in_file_order(shape: &Shape) -> impl ExactSizeIterator<Item = usize> {
    struct Dial {
        strategy: usize,
        strategies: usize,
        stride: usize,
    }
    let profiles = shape.profiles() as usize;
    let mut stride = profiles;
    let dial = |&strategies: &usize| {
        stride /= strategies;
        Dial { strategy: 0, strategies, stride }
    };
    let mut dials: Vec<_> = shape.strategies().iter().map(dial).collect();
    let mut next = 0;
    (0..profiles).map(move |_| {
        let place = next;
        for dial in &mut dials {
            dial.strategy += 1;
            if dial.strategy < dial.strategies {
                next += dial.stride;
                break;
            }
            dial.strategy = 0;
            next -= (dial.strategies - 1) * dial.stride;
        }
        place
    })
}

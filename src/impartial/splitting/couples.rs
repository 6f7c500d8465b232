//! The search by couples (Lemoine and Viennot 2012), on an explicit stack.
//!
//! Its question is whether a part has the value k, which is whether the part loses beside a Nim heap
//! of k. One move to k answers no. If there is none, the value is at most k, and only then are the
//! lower values looked for. Of the parts that a move leaves, all but the hardest get their values,
//! and the hardest is only asked whether it has the value that makes the sum.
//!
//! The table holds [`Candidates`] for canonical parts. Only the parts on the stack have their moves
//! in memory.

use std::ops::{ControlFlow, Range};

use super::SplittingGame;
use super::candidates::{Candidates, EXACT, SMALL, above};
use super::game::try_splits;
use crate::impartial::grundy::Mex;
use crate::limits::{Meter, check_count, heap_bytes};
use crate::search::Transpositions;
use crate::{Invalid, Result};

const WHAT: &str = "the pruned search";

/// The work of one question. Its vectors grow with the stack, and are cut back on return.
pub(super) struct Search<'a, G: SplittingGame> {
    game: &'a G,
    table: &'a mut Transpositions<G::Position>,
    meter: &'a Meter,
    frames: Vec<Frame>,
    moves: Vec<OpenMove>,
    parts: Vec<G::Position>,
    /// The values of the settled moves of the part that is being listed.
    reached: Vec<u32>,
    mex: Mex,
}

/// A part that is asked whether it has the value `goal`, or with no goal, for its value.
struct Frame {
    goal: Option<u32>,
    candidates: Candidates,
    /// The value that the moves are being searched for, or [`SMALL`] if they are being valued.
    testing: u32,
    first_move: usize,
    next_move: usize,
    first_part: usize,
    /// What this frame and those below it hold.
    bytes: u64,
}

/// A move that leaves some part of unknown value.
struct OpenMove {
    difficulty: u64,
    /// The sum of the values of its other parts.
    known: u32,
    /// Those parts, in `Search::parts`, the hardest last. There is at least one.
    parts: Range<usize>,
}

impl Frame {
    fn is_answered(&self) -> bool {
        let is_settled = |goal| self.candidates.is(goal).is_some();
        self.goal.map_or(self.candidates.exact().is_some(), is_settled)
    }

    /// Rules out the values of these bits, and starts on the next test.
    fn rule_out(&mut self, values: u32) {
        self.candidates = self.candidates.without(values);
        self.testing = self.candidates.next_test(self.goal);
        self.next_move = self.first_move;
    }
}

impl<'a, G: SplittingGame> Search<'a, G> {
    pub fn new(game: &'a G, table: &'a mut Transpositions<G::Position>, meter: &'a Meter) -> Self {
        table.clear_path();
        let (frames, moves, parts, reached, mex) = Default::default();
        Self { game, table, meter, frames, moves, parts, reached, mex }
    }

    /// What the table knows of a canonical `part`.
    #[inline]
    pub fn known(&self, part: &G::Position) -> Result<Candidates> {
        self.table.facts(part).map(Candidates)
    }

    /// The value of a canonical `part`.
    pub fn value(&mut self, part: &G::Position) -> Result<u32> {
        loop {
            match self.known(part)?.exact() {
                Some(value) => return Ok(value),
                None => self.run(part.clone(), None)?,
            }
        }
    }

    /// Whether a canonical `part` has this `value`.
    pub fn has(&mut self, part: &G::Position, value: u32) -> Result<bool> {
        loop {
            match self.known(part)?.is(value) {
                Some(answer) => return Ok(answer),
                None => self.run(part.clone(), Some(value))?,
            }
        }
    }

    /// Searches until the table has the answer.
    fn run(&mut self, part: G::Position, goal: Option<u32>) -> Result<()> {
        self.open(part, goal)?;
        while let Some(frame) = self.frames.last_mut() {
            self.meter.tick(1)?;
            if frame.candidates.is_empty() {
                let problem =
                    "the part has no Grundy value: it lies on a cycle, or its moves change";
                return Err(Invalid::inconsistent(problem).in_state(self.table.current()).into());
            }
            if frame.is_answered() {
                self.table.leave(frame.candidates.0, frame.candidates.exact().is_some());
                self.moves.truncate(frame.first_move);
                self.parts.truncate(frame.first_part);
                self.frames.pop();
                continue;
            }
            let Some(option) = self.moves.get_mut(frame.next_move) else {
                if frame.testing < SMALL {
                    frame.rule_out(above(frame.testing));
                } else {
                    // Every part now has its value, so a second listing gives the mex.
                    self.moves.truncate(frame.first_move);
                    self.parts.truncate(frame.first_part);
                    let (goal, candidates) = (frame.goal, frame.candidates);
                    self.frames.pop();
                    self.list(goal, candidates)?;
                }
                continue;
            };
            let part = &self.parts[option.parts.start];
            let candidates = Candidates(self.table.facts(part)?);
            let is_hardest = option.parts.len() == 1;
            let wanted =
                (is_hardest && frame.testing < SMALL).then_some(frame.testing ^ option.known);
            match (wanted.and_then(|wanted| candidates.is(wanted)), candidates.exact()) {
                (Some(true), _) => frame.rule_out(1 << frame.testing),
                (Some(false), _) => frame.next_move += 1,
                (None, Some(_)) if is_hardest => frame.next_move += 1,
                (None, Some(value)) => {
                    option.known ^= value;
                    option.parts.start += 1;
                }
                (None, None) => self.open(part.clone(), wanted)?,
            }
        }
        Ok(())
    }

    fn open(&mut self, part: G::Position, goal: Option<u32>) -> Result<()> {
        let candidates = Candidates(self.table.enter(part)?);
        self.list(goal.filter(|&goal| goal < SMALL), candidates)
    }

    /// Pushes a frame for the table's current part. It lists the moves, until one is known to
    /// reach the `goal`.
    fn list(&mut self, goal: Option<u32>, candidates: Candidates) -> Result<()> {
        let Self { game, table, meter, frames, moves, parts, reached, mex } = self;
        let (first_move, first_part) = (moves.len(), parts.len());
        let mut bytes = frames.last().map_or(0, |frame| frame.bytes) + size_of::<Frame>() as u64;
        let table_bytes = table.bytes();
        meter.check_bytes(WHAT, table_bytes + bytes)?;
        reached.clear();
        let listing = try_splits(*game, table.current(), |_, pieces| {
            let (first, mut known) = (parts.len(), 0);
            for piece in pieces {
                let piece = game.canonical(piece.clone());
                if let Some(value) =
                    table.decisive(&piece).and_then(|facts| Candidates(facts).exact())
                {
                    known ^= value;
                } else if let Some(twin) = parts[first..].iter().position(|part| *part == piece) {
                    // Equal parts cancel, unless they are on the path, which the look-up refuses.
                    table.facts(&piece)?;
                    parts.swap_remove(first + twin);
                } else {
                    bytes += size_of::<G::Position>() as u64 + heap_bytes(&piece);
                    parts.push(piece);
                }
            }
            if parts.len() > first {
                bytes += size_of::<OpenMove>() as u64;
                moves.push(OpenMove { difficulty: 0, known, parts: first..parts.len() });
            } else if goal == Some(known) {
                reached.push(known);
                return Ok(ControlFlow::Break(()));
            } else {
                reached.push(known);
            }
            meter.tick(1 + pieces.len() * pieces.len())?;
            meter.check_bytes(WHAT, table_bytes + bytes + 12 * reached.len() as u64)?;
            Ok(ControlFlow::Continue(()))
        })?;

        let open = &mut moves[first_move..];
        let (testing, next_move) = (0, first_move);
        let mut frame =
            Frame { goal, candidates, testing, first_move, next_move, first_part, bytes };
        let settled = reached
            .iter()
            .fold(0, |bits, &value| bits | u32::from(value < SMALL) << (value % SMALL));
        if listing.is_break() {
            frame.rule_out(settled);
        } else if open.is_empty() {
            check_count("the moves of one part", reached.len() as u64, u64::from(EXACT) - 1)?;
            let values = reached.iter().map(|&value| value as usize);
            frame.candidates = Candidates::only(mex.of(reached.len(), values) as u32);
        } else {
            // Each open move fills at most one of the gaps between the settled values.
            let mut gaps = (0..SMALL).filter(|value| settled >> value & 1 == 0);
            frame.rule_out(settled | above(gaps.nth(open.len()).unwrap_or(SMALL)));
            if !frame.is_answered() {
                sort_easiest_first(*game, open, parts);
            }
        }
        frames.push(frame);
        Ok(())
    }
}

fn sort_easiest_first<G: SplittingGame>(
    game: &G,
    moves: &mut [OpenMove],
    parts: &mut [G::Position],
) {
    for option in moves.iter_mut() {
        let parts = &mut parts[option.parts.clone()];
        parts.sort_by_key(|part| game.difficulty(part));
        option.difficulty =
            parts.iter().map(|part| game.difficulty(part)).fold(0, u64::saturating_add);
    }
    moves.sort_by_key(|option| option.difficulty);
}

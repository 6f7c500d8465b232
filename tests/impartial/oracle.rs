//! Random games, and slow, obvious ways to solve them.

use game_theory::games::Race;
use game_theory::impartial::{ImpartialGame, Outcome, Verdict};
use proptest::prelude::*;

/// A token on a graph. A move is the index of an arrow.
#[derive(Clone, Debug)]
pub struct Token {
    pub arrows: Vec<Vec<usize>>,
    pub endings: Vec<Outcome>,
}

impl Token {
    pub fn normal(arrows: Vec<Vec<usize>>) -> Self {
        Self { endings: vec![Outcome::Loss; arrows.len()], arrows }
    }

    /// The node with the highest number, from which most others can be reached.
    pub fn top(&self) -> usize {
        self.arrows.len() - 1
    }
}

impl ImpartialGame for Token {
    type Position = usize;
    type Move = usize;

    fn moves(&self, &from: &usize) -> Vec<(usize, usize)> {
        self.arrows[from].iter().copied().enumerate().collect()
    }

    fn ending(&self, &at: &usize) -> Outcome {
        self.endings[at]
    }
}

pub fn outcomes() -> impl Strategy<Value = Outcome> {
    prop::sample::select(&[Outcome::Loss, Outcome::Loss, Outcome::Draw, Outcome::Win][..])
}

/// Most arrows lead down, so that cycles come in all sizes and finite values abound. Loops and
/// repeated arrows occur too.
pub fn normal_tokens(most_nodes: usize) -> impl Strategy<Value = Token> {
    let arrows = prop::collection::vec((0..1000usize, 0..10u8), 0..5);
    (prop::collection::vec(arrows, 1..=most_nodes), 0..7u8).prop_map(|(nodes, wildness)| {
        let count = nodes.len();
        let aim = |from: usize, (pick, roll): (usize, u8)| match roll < wildness {
            true => Some(pick % count),
            false => pick.checked_rem(from),
        };
        let aim_all = |(from, arrows): (usize, Vec<_>)| {
            arrows.into_iter().filter_map(|arrow| aim(from, arrow)).collect()
        };
        Token::normal(nodes.into_iter().enumerate().map(aim_all).collect())
    })
}

pub fn tokens(most_nodes: usize) -> impl Strategy<Value = Token> {
    (normal_tokens(most_nodes), prop::collection::vec(outcomes(), most_nodes))
        .prop_map(|(token, endings)| Token { endings, ..token })
}

pub type Answer = (Outcome, Option<u64>);

pub fn answer(verdict: Verdict) -> Answer {
    (verdict.outcome(), verdict.plies())
}

/// The answer that follows from the answers one move later, of which there is at least one.
pub fn implied_by(later: &[Answer]) -> Answer {
    let plies_of = |outcome| later.iter().filter(move |a| a.0 == outcome).filter_map(|a| a.1);
    match plies_of(Outcome::Loss).min() {
        Some(plies) => (Outcome::Win, Some(plies + 1)),
        None if later.iter().any(|a| a.0 == Outcome::Draw) => (Outcome::Draw, None),
        None => (Outcome::Loss, plies_of(Outcome::Win).max().map(|plies| plies + 1)),
    }
}

/// Looks one ply further ahead in each pass, until nothing changes.
pub fn by_lookahead(token: &Token) -> Vec<Answer> {
    let mut answers = vec![(Outcome::Draw, None); token.arrows.len()];
    loop {
        let deeper = |(arrows, &ending): (&Vec<usize>, &Outcome)| match arrows.is_empty() {
            true => (ending, (ending != Outcome::Draw).then_some(0)),
            false => implied_by(&arrows.iter().map(|&to| answers[to]).collect::<Vec<_>>()),
        };
        let next: Vec<_> = token.arrows.iter().zip(&token.endings).map(deeper).collect();
        if next == answers {
            return answers;
        }
        answers = next;
    }
}

pub fn two_steps(up: i64, down: i64, target: u64) -> Race {
    Race::new([up, -down], target).unwrap()
}

/// Chomp on up to ten rows, with the poisoned square never taken.
pub struct Chomp;

impl ImpartialGame for Chomp {
    type Position = [u8; 10];
    type Move = (u8, u8);

    fn moves(&self, rows: &[u8; 10]) -> Vec<((u8, u8), [u8; 10])> {
        let bite = |row: usize, column: u8| {
            let left = std::array::from_fn(|r| if r < row { rows[r] } else { rows[r].min(column) });
            ((row as u8 + 1, column + 1), left)
        };
        let squares = (0..10).flat_map(|row| (0..rows[row]).map(move |column| (row, column)));
        squares.skip(1).map(|(row, column)| bite(row, column)).collect()
    }
}

pub fn bar(rows: usize, columns: u8) -> [u8; 10] {
    std::array::from_fn(|row| if row < rows { columns } else { 0 })
}

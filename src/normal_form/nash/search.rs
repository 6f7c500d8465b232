//! The search for pairs of vertices that have every label tight between them.
//!
//! It never lists all the vertices. A node holds one face of each polytope, and branches on a label
//! that neither covers: either the label is tight in the first, or it is loose in the first and so
//! tight in the second. Once every label is covered, the same split lists the vertices of each face.
//! The children of a node share no pair of vertices, so no equilibrium is met twice.

use super::faces::{Face, Faces, Remainder};
use super::polytope::Bimatrix;
use crate::Result;
use crate::limits::Meter;

/// The whole tree, in the units of a node's share.
const WHOLE: u64 = 1 << 62;

const NODES_PER_REPORT: u64 = 256;

#[derive(Debug)]
pub(super) struct Search {
    polytopes: [Faces; 2],
    /// The nodes that wait, each with its items and those of all below it.
    waiting: Vec<(Node, Split, u64)>,
    root: Option<Node>,
    /// For each polytope, the labels that the current node has still to make tight there.
    due: [Vec<usize>; 2],
    /// Scratch space for choosing a label.
    distances: Vec<[f64; 2]>,
    nodes: u64,
    done: u64,
}

#[derive(Debug)]
struct Node {
    faces: [Face; 2],
    /// Its part of the tree, if every split were even.
    share: u64,
}

#[derive(Clone, Copy, Debug)]
struct Split {
    side: usize,
    label: usize,
}

enum Verdict {
    Split(Split),
    Found,
    Empty,
}

impl Search {
    pub fn new(game: &Bimatrix, meter: &Meter) -> Result<Self> {
        let [first, second] = &game.polytopes;
        let polytopes = [Faces::of(first, meter)?, Faces::of(second, meter)?];
        Ok(Self {
            root: Some(Node { faces: polytopes.each_ref().map(Faces::whole), share: WHOLE }),
            polytopes,
            waiting: Vec::new(),
            due: Default::default(),
            distances: vec![[0.0; 2]; game.labels()],
            nodes: 0,
            done: 0,
        })
    }

    pub fn polytope(&self, side: usize) -> &Faces {
        &self.polytopes[side]
    }

    /// The next pair of vertices, as faces. One of the pairs is the two origins.
    pub fn next(&mut self, meter: &Meter) -> Result<Option<[Face; 2]>> {
        while let Some(mut node) = self.resume() {
            let found = self.descend(&mut node, meter)?;
            self.done += node.share;
            self.nodes += 1;
            if self.nodes.is_multiple_of(NODES_PER_REPORT) {
                meter.report(self.done, WHOLE);
            }
            if found {
                return Ok(Some(node.faces));
            }
        }
        meter.report(WHOLE, WHOLE);
        Ok(None)
    }

    /// Takes up the loose side of the latest split.
    fn resume(&mut self) -> Option<Node> {
        self.due.iter_mut().for_each(Vec::clear);
        let Some((mut node, Split { side, label }, _)) = self.waiting.pop() else {
            return self.root.take();
        };
        node.faces[side].loosen(label);
        self.due[1 - side].push(label);
        Some(node)
    }

    /// Follows the tight side of every split. Returns whether that ends in a pair of vertices.
    fn descend(&mut self, node: &mut Node, meter: &Meter) -> Result<bool> {
        while self.settle(node, meter)? {
            meter.tick(self.distances.len())?;
            let split @ Split { side, label } = match self.judge(node) {
                Verdict::Split(split) => split,
                Verdict::Found => return Ok(true),
                Verdict::Empty => break,
            };
            let before = node.faces[side].clone();
            if node.faces[side].tighten(label, self.polytopes[side].reach(), meter)? {
                let other = node.faces[1 - side].clone();
                let faces = if side == 0 { [before, other] } else { [other, before] };
                let share = node.share / 2;
                node.share -= share;
                self.postpone(Node { faces, share }, split, meter)?;
            }
            if !self.simplify(node, side) {
                break;
            }
        }
        Ok(false)
    }

    fn postpone(&mut self, node: Node, split: Split, meter: &Meter) -> Result<()> {
        let below = self.waiting.last().map_or(0, |&(.., items)| items);
        let items = below + node.faces.iter().map(Face::items).sum::<u64>();
        meter.check_size("the search for equilibria", items)?;
        self.waiting.push((node, split, items));
        Ok(())
    }

    /// Makes tight all that is due, and all that follows. Returns `false` if nothing is left.
    fn settle(&mut self, node: &mut Node, meter: &Meter) -> Result<bool> {
        while let Some(side) = self.due.iter().position(|labels| !labels.is_empty()) {
            let face = &mut node.faces[side];
            let mut changed = false;
            while let Some(label) = self.due[side].pop() {
                meter.tick(self.distances.len())?;
                changed |= !face.is_tight(label);
                if !face.tighten(label, self.polytopes[side].reach(), meter)? {
                    return Ok(false);
                }
            }
            if changed && !self.simplify(node, side) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What can never be tight on one side is due on the other.
    fn simplify(&mut self, node: &mut Node, side: usize) -> bool {
        node.faces[side].simplify(|label| self.due[1 - side].push(label))
    }

    fn judge(&mut self, node: &Node) -> Verdict {
        if let Some(split) = self.hardest_uncovered(node) {
            return Verdict::Split(split);
        }
        match node.faces.each_ref().map(Face::remainder) {
            [Remainder::Empty, _] | [_, Remainder::Empty] => Verdict::Empty,
            [Remainder::Split(label), _] => Verdict::Split(Split { side: 0, label }),
            [_, Remainder::Split(label)] => Verdict::Split(Split { side: 1, label }),
            [Remainder::Vertex, Remainder::Vertex] => Verdict::Found,
        }
    }

    /// The label that seems furthest from tight on both sides, since its children die soonest.
    fn hardest_uncovered(&mut self, Node { faces, .. }: &Node) -> Option<Split> {
        const NEAR: f64 = 1e-3;
        let is_uncovered = |label| !faces[0].is_tight(label) & !faces[1].is_tight(label);
        self.distances.fill([NEAR; 2]);
        for (side, face) in faces.iter().enumerate() {
            for (label, distance) in face.distances(self.polytopes[side].reach(), is_uncovered) {
                self.distances[label][side] += distance;
            }
        }
        let score = |&label: &usize| self.distances[label][0] * self.distances[label][1];
        let uncovered = (0..self.distances.len()).filter(|&label| is_uncovered(label));
        let label = uncovered.max_by(|a, b| score(a).total_cmp(&score(b)))?;
        Some(Split {
            side: usize::from(self.distances[label][0] < self.distances[label][1]),
            label,
        })
    }
}

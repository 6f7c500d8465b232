//! Branch and bound on labels, after the EEE method (Audet, Hansen, Jaumard and Savard, 2001).
//!
//! It finds the pairs of faces that have every label tight between them, and never lists all the
//! vertices. A node holds one face of each polytope, and branches on a label that neither covers:
//! either the label is tight in the first, or it is loose in the first and so tight in the second.
//! The two children share no pair of vertices, so no equilibrium is met twice.

use super::PivotedPolytope;
use super::face::Face;
use crate::Result;
use crate::limits::Meter;

/// The whole tree, in the units of a node's share.
const WHOLE: u64 = 1 << 62;

const LEAVES_PER_REPORT: u64 = 64;

#[derive(Debug)]
pub(super) struct LabelSearch {
    polytopes: [PivotedPolytope; 2],
    /// The nodes to come back to, each with its items and those of all below it.
    waiting: Vec<(Node, u64)>,
    /// For each polytope, the labels that the current node has still to make tight there.
    forced: [Vec<usize>; 2],
    /// Scratch space for choosing a label.
    distances: Vec<[f64; 2]>,
    leaves: u64,
    done: u64,
}

#[derive(Debug)]
struct Node {
    faces: [Face; 2],
    /// What is to be made tight when its turn comes.
    forced: Option<Place>,
    /// Its part of the tree, if every split were even.
    share: u64,
}

/// A label in one of the polytopes.
#[derive(Clone, Copy, Debug)]
struct Place {
    side: usize,
    label: usize,
}

impl LabelSearch {
    pub fn new(polytopes: [PivotedPolytope; 2]) -> Self {
        let root = Node {
            faces: polytopes.each_ref().map(PivotedPolytope::whole),
            forced: None,
            share: WHOLE,
        };
        let distances = vec![[0.0; 2]; polytopes[0].upper_bounds().len()];
        let waiting = vec![(root, 0)];
        Self { polytopes, waiting, forced: Default::default(), distances, leaves: 0, done: 0 }
    }

    pub fn polytopes(&self) -> &[PivotedPolytope; 2] {
        &self.polytopes
    }

    /// The next pair of faces. One of the pairs is the two origins.
    pub fn next(&mut self, meter: &Meter) -> Result<Option<[Face; 2]>> {
        while let Some((mut node, _)) = self.waiting.pop() {
            if self.leaves == 0 {
                self.drop_dominated(&mut node, meter)?;
            }
            if self.leaves.is_multiple_of(LEAVES_PER_REPORT) {
                meter.report(self.done, WHOLE);
            }
            let is_covered = self.descend(&mut node, meter)?;
            self.done += node.share;
            self.leaves += 1;
            if is_covered {
                return Ok(Some(node.faces));
            }
        }
        meter.report(WHOLE, WHOLE);
        Ok(None)
    }

    /// Drops each strategy that is never a best reply, again and again. A game that unravels in
    /// this way would otherwise be searched in full, unless each split hit on the next one to go.
    fn drop_dominated(&mut self, root: &mut Node, meter: &Meter) -> Result<()> {
        let mut has_shrunk = true;
        while std::mem::take(&mut has_shrunk) {
            for side in 0..2 {
                for label in self.polytopes[side].reply_labels() {
                    let upper_bounds = self.polytopes[side].upper_bounds();
                    if let Some(face) =
                        root.faces[side].proof_of_slack(label, upper_bounds, meter)?
                    {
                        root.faces[side] = face;
                        has_shrunk |= self.simplify(root, side) && self.settle(root, meter)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Follows the tight side of every split. Returns whether that ends with every label covered.
    fn descend(&mut self, node: &mut Node, meter: &Meter) -> Result<bool> {
        self.forced.iter_mut().for_each(Vec::clear);
        if let Some(Place { side, label }) = node.forced {
            self.forced[side].push(label);
        }
        while self.settle(node, meter)? {
            let Some(place @ Place { side, label }) = self.hardest_uncovered(&node.faces) else {
                return Ok(true);
            };
            meter.tick(node.faces[side].items() as usize)?;
            if let Some(rest) =
                node.faces[side].split(label, self.polytopes[side].upper_bounds(), meter)?
            {
                self.postpone(node, rest, place, meter)?;
            }
            if !self.simplify(node, side) {
                break;
            }
        }
        Ok(false)
    }

    /// Sets aside the child of `node` in which `place` is loose, and its label tight on the other
    /// side.
    fn postpone(&mut self, node: &mut Node, rest: Face, place: Place, meter: &Meter) -> Result<()> {
        let other = 1 - place.side;
        let mut faces = [rest, node.faces[other].clone()];
        faces.swap(0, place.side);
        let below = self.waiting.last().map_or(0, |&(_, items)| items);
        let items = below + faces.iter().map(Face::items).sum::<u64>();
        meter.check_size("the search for equilibria", items)?;
        let share = node.share / 2;
        node.share -= share;
        self.waiting
            .push((Node { faces, forced: Some(Place { side: other, ..place }), share }, items));
        Ok(())
    }

    /// Makes tight all that is forced, and all that follows. Returns `false` if nothing is left.
    fn settle(&mut self, node: &mut Node, meter: &Meter) -> Result<bool> {
        while let Some(side) = self.forced.iter().position(|labels| !labels.is_empty()) {
            let face = &mut node.faces[side];
            let mut changed = false;
            while let Some(label) = self.forced[side].pop() {
                meter.tick(self.distances.len())?;
                changed |= !face.is_tight(label);
                if !face.tighten(label, self.polytopes[side].upper_bounds(), meter)? {
                    return Ok(false);
                }
            }
            if changed && !self.simplify(node, side) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What can never be tight on one side is forced on the other.
    fn simplify(&mut self, node: &mut Node, side: usize) -> bool {
        node.faces[side].simplify(|label| self.forced[1 - side].push(label))
    }

    /// The label that seems furthest from tight, on the side where it is further. That side often
    /// proves empty, which covers the label without a split.
    fn hardest_uncovered(&mut self, faces: &[Face; 2]) -> Option<Place> {
        let is_uncovered = |label| !faces[0].is_tight(label) & !faces[1].is_tight(label);
        self.distances.fill([0.0; 2]);
        for (side, face) in faces.iter().enumerate() {
            let note = |label: usize, distance| self.distances[label][side] = distance;
            face.distances(self.polytopes[side].upper_bounds(), is_uncovered, note);
        }
        let (mut hardest, mut highest) = (None, f64::NEG_INFINITY);
        for (label, &[first, second]) in self.distances.iter().enumerate() {
            let score = first + second + first.max(second);
            if is_uncovered(label) & (hardest.is_none() | (score > highest)) {
                (hardest, highest) =
                    (Some(Place { side: usize::from(first < second), label }), score);
            }
        }
        hardest
    }
}

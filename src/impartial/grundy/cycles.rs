//! Grundy values within one strongly connected component (Smith 1966; Fraenkel and Yesha 1986).
//!
//! The values 0, 1, 2, … are handed out in turn, each by a retrograde analysis. Call a node
//! *covered* once it has a move to the value in hand. A candidate that is not covered takes the
//! value when each of its successors has a lower value or is covered, since any move upwards can
//! then be answered by a move back. Candidates that end up covered go on to the next value, and
//! the rest are infinite.
//!
//! Nodes take a value in *rounds*, and the move back always leads to an earlier round. That is
//! what lets a winner make progress. A candidate for the value k has at least k moves, so few
//! nodes last long.

use std::collections::VecDeque;

use super::labels::{Labels, PENDING};
use crate::Result;
use crate::limits::{Meter, reserve};
use crate::search::Edges;

const NEVER: u32 = u32::MAX;

/// Labels `nodes`, all of whose other successors have their labels.
pub(super) fn label(
    nodes: &[u32],
    edges: &Edges,
    labels: &mut Labels,
    meter: &Meter,
) -> Result<()> {
    let mut component = Component::new(nodes, edges, labels, meter)?;
    let mut candidates: Vec<u32> = (0..nodes.len() as u32).collect();
    let mut value = 0;
    while !candidates.is_empty() {
        component.hand_out(value, &candidates)?;
        candidates.retain(|&member| component.covered_by[member as usize] == value);
        value += 1;
    }
    for &node in nodes {
        meter.tick(1 + edges.of(node).len())?;
        if labels.nodes[node as usize].value == PENDING {
            labels.make_infinite(node, edges.of(node))?;
        }
    }
    Ok(())
}

/// A *member* is an index into `nodes`.
struct Component<'a> {
    nodes: &'a [u32],
    edges: &'a Edges,
    labels: &'a mut Labels,
    meter: &'a Meter,
    /// The members that move to each member.
    sources: Edges,
    /// Each finite value outside, with a member that moves to it. The lowest comes last.
    ways_out: Vec<(u32, u32)>,
    /// The latest value to cover each member.
    covered_by: Vec<u32>,
    /// For a candidate, the successors that keep it from the value in hand. Otherwise zero.
    obstacles: Vec<u32>,
    /// Candidates with no obstacle left, each with its round.
    ready: VecDeque<(u32, u32)>,
}

impl<'a> Component<'a> {
    fn new(
        nodes: &'a [u32],
        edges: &'a Edges,
        labels: &'a mut Labels,
        meter: &'a Meter,
    ) -> Result<Self> {
        (0..).zip(nodes).for_each(|(member, &node)| labels.details[node as usize] = member);
        let (mut inside, mut ways_out, mut height) = (Edges::new(), Vec::new(), 0);
        let mut members = Vec::new();
        for (member, &node) in (0..).zip(nodes) {
            meter.tick(1 + edges.of(node).len())?;
            reserve(&mut ways_out, edges.of(node).len(), "the moves")?;
            members.clear();
            members.extend(edges.of(node).iter().filter_map(|&next| {
                let label = labels.nodes[next as usize];
                if label.value == PENDING {
                    return Some(labels.details[next as usize]);
                }
                height = height.max(label.height + 1);
                ways_out.extend((label.value < PENDING).then_some((label.value, member)));
                None
            }));
            inside.push(&members)?;
        }
        nodes.iter().for_each(|&node| labels.nodes[node as usize].height = height);
        ways_out.sort_unstable_by_key(|&(value, _)| std::cmp::Reverse(value));
        Ok(Self {
            nodes,
            edges,
            labels,
            meter,
            sources: inside.reversed(meter)?,
            ways_out,
            covered_by: vec![NEVER; nodes.len()],
            obstacles: vec![0; nodes.len()],
            ready: VecDeque::new(),
        })
    }

    fn hand_out(&mut self, value: u32, candidates: &[u32]) -> Result<()> {
        for &member in candidates {
            let successors = self.edges.of(self.nodes[member as usize]);
            self.meter.tick(1 + successors.len())?;
            let is_obstacle = |&&next: &&u32| {
                self.labels.nodes[next as usize].value == PENDING
                    || self.labels.lacks_exit(next, value)
            };
            let obstacles = successors.iter().filter(is_obstacle).count() as u32;
            self.obstacles[member as usize] = obstacles;
            self.ready.extend((obstacles == 0).then_some((member, 0)));
        }
        while let Some((_, member)) = self.ways_out.pop_if(|(outside, _)| *outside == value) {
            self.cover(member, value, 0)?;
        }
        while let Some((member, round)) = self.ready.pop_front() {
            if self.covered_by[member as usize] != value {
                self.give(member, value, round)?;
            }
        }
        candidates.iter().for_each(|&member| self.obstacles[member as usize] = 0);
        Ok(())
    }

    fn give(&mut self, member: u32, value: u32, round: u32) -> Result<()> {
        let node = self.nodes[member as usize] as usize;
        self.labels.nodes[node].value = value;
        self.labels.details[node] = round;
        (0..self.sources.of(member).len())
            .try_for_each(|source| self.cover(self.sources.of(member)[source], value, round + 1))
    }

    /// Notes that `member` has a move to `value`. Candidates that this frees join `round`.
    fn cover(&mut self, member: u32, value: u32, round: u32) -> Result<()> {
        let is_pending = self.labels.nodes[self.nodes[member as usize] as usize].value == PENDING;
        if !is_pending || self.covered_by[member as usize] == value {
            return self.meter.tick(1);
        }
        self.covered_by[member as usize] = value;
        for &source in self.sources.of(member) {
            let obstacles = &mut self.obstacles[source as usize];
            self.ready.extend((*obstacles == 1).then_some((source, round)));
            *obstacles = obstacles.saturating_sub(1);
        }
        self.meter.tick(1 + self.sources.of(member).len())
    }
}

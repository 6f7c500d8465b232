//! Packed edge lists.

use crate::Result;
use crate::limits::{Meter, filled, reserve};

/// One list of numbers for each of the nodes 0, 1, 2, …, stored end to end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edges {
    /// Where each list starts in `targets`, and last of all where the last one ends.
    pub(super) starts: Vec<u32>,
    pub(super) targets: Vec<u32>,
}

impl Edges {
    pub fn new() -> Self {
        Self { starts: vec![0], targets: Vec::new() }
    }

    pub fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[u32] {
        let node = node as usize;
        &self.targets[self.starts[node] as usize..self.starts[node + 1] as usize]
    }

    /// Adds a node with this list, and returns its number.
    pub fn push(&mut self, targets: &[u32]) -> Result<u32> {
        reserve(&mut self.targets, targets.len(), "the moves")?;
        self.targets.extend_from_slice(targets);
        self.starts.push(self.targets.len() as u32);
        Ok(self.nodes() as u32 - 1)
    }

    /// The same edges, pointing the other way. A counting sort: count each node's sources, and
    /// then fill each list from its end, which leaves `starts` at the lists' starts.
    pub fn reversed(&self, meter: &Meter) -> Result<Self> {
        let mut starts = vec![0u32; self.starts.len()];
        for targets in self.targets.chunks(1 << 10) {
            meter.tick(targets.len())?;
            targets.iter().for_each(|&target| starts[target as usize] += 1);
        }
        let mut end = 0;
        for start in &mut starts {
            end += *start;
            *start = end;
        }
        let mut sources = filled(0, self.targets.len(), "the moves")?;
        for source in 0..self.nodes() as u32 {
            let targets = self.of(source);
            meter.tick(1 + targets.len())?;
            for &target in targets {
                let start = &mut starts[target as usize];
                *start -= 1;
                sources[*start as usize] = source;
            }
        }
        Ok(Self { starts, targets: sources })
    }

    /// The length of each list, in the memory that held the starts.
    pub fn into_degrees(self) -> Vec<u32> {
        let mut degrees = self.starts;
        for node in 1..degrees.len() {
            degrees[node - 1] = degrees[node] - degrees[node - 1];
        }
        degrees.pop();
        degrees
    }
}

//! The generalised Sprague–Grundy function (Smith 1966), one strongly connected component at a time.
//!
//! A node takes the least value that no successor has (the *mex*), provided that each successor
//! of infinite value can move on to that same value. Otherwise it is infinite. Outside cycles the
//! successors are all known, and the rule applies as it stands.

use super::{Grundy, Mex, cycles};
use crate::Result;
use crate::limits::Meter;
use crate::search::{Edges, for_each_component};

pub(super) const INFINITE: u32 = u32::MAX;

/// The value of the nodes of the component in hand.
pub(super) const PENDING: u32 = u32::MAX - 1;

const NODES_PER_REPORT: usize = 1 << 16;

/// What is known of every node. None of it depends on where the search started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Labels {
    pub nodes: Vec<Label>,
    /// For a finite node, its round within its component: see [`cycles`]. For an infinite node,
    /// the number of its list in `exits`. For a pending node, its index in its component.
    pub details: Vec<u32>,
    exits: Edges,
}

/// What each edge has to read, kept together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub value: u32,
    /// The most times that a path from here can pass into another component.
    pub height: u32,
}

impl Labels {
    pub fn new(edges: &Edges, meter: &Meter) -> Result<Self> {
        let count = edges.nodes();
        let nodes = vec![Label { value: PENDING, height: 0 }; count];
        let mut labels = Self { nodes, details: vec![0; count], exits: Edges::new() };
        let (mut mex, mut done) = (Mex::default(), 0);
        let label = |component: &[u32]| {
            match *component {
                [node] if !edges.of(node).contains(&node) => {
                    labels.label_alone(node, edges.of(node), &mut mex)?;
                }
                _ => cycles::label(component, edges, &mut labels, meter)?,
            }
            done += component.len();
            if done % NODES_PER_REPORT < component.len() || done == count {
                meter.report(done as u64, count as u64);
            }
            Ok(())
        };
        for_each_component(edges, label, meter)?;
        Ok(labels)
    }

    fn label_alone(&mut self, node: u32, successors: &[u32], mex: &mut Mex) -> Result<()> {
        let (mut height, mut highest) = (0, 0);
        let values = successors.iter().map(|&next| {
            let label = self.nodes[next as usize];
            height = height.max(label.height + 1);
            highest = highest.max(label.value);
            label.value as usize
        });
        let value = mex.of(successors.len(), values) as u32;
        self.nodes[node as usize] = Label { value, height };
        if highest == INFINITE && successors.iter().any(|&next| self.lacks_exit(next, value)) {
            self.make_infinite(node, successors)?;
        }
        Ok(())
    }

    /// Whether `node` is infinite, with no move to `value`.
    pub fn lacks_exit(&self, node: u32, value: u32) -> bool {
        self.exits_of(node).is_some_and(|exits| exits.binary_search(&value).is_err())
    }

    /// Every successor that is finite must have its value by now.
    pub fn make_infinite(&mut self, node: u32, successors: &[u32]) -> Result<()> {
        let values = successors.iter().map(|&next| self.nodes[next as usize].value);
        let mut exits: Vec<_> = values.filter(|&value| value < PENDING).collect();
        exits.sort_unstable();
        exits.dedup();
        self.nodes[node as usize].value = INFINITE;
        self.details[node as usize] = self.exits.push(&exits)?;
        Ok(())
    }

    fn exits_of(&self, node: u32) -> Option<&[u32]> {
        let is_infinite = self.nodes[node as usize].value == INFINITE;
        is_infinite.then(|| self.exits.of(self.details[node as usize]))
    }

    pub fn value(&self, node: u32) -> Grundy {
        match self.exits_of(node) {
            Some(exits) => Grundy::infinite(exits.iter().map(|&exit| exit.into())),
            None => u64::from(self.nodes[node as usize].value).into(),
        }
    }

    /// The height and the round of a node, by which a winner measures progress.
    pub fn depth(&self, node: u32) -> [u32; 2] {
        let Label { value, height } = self.nodes[node as usize];
        [height, if value == INFINITE { 0 } else { self.details[node as usize] }]
    }
}

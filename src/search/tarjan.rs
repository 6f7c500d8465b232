//! Tarjan's algorithm for strongly connected components (Tarjan 1972), on an explicit stack.
//!
//! `low` holds the lowest place in `open` that a node is known to reach. A node that reaches nothing
//! below its own place closes a component.

use super::Edges;
use crate::Result;
use crate::limits::Meter;

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

struct Frame {
    node: u32,
    edges_done: u32,
    /// The node's place in `open`, counting from 1.
    place: u32,
}

/// Passes the nodes of each component to `visit`, after every component that it leads to.
pub(crate) fn for_each_component(
    edges: &Edges,
    mut visit: impl FnMut(&[u32]) -> Result<()>,
    meter: &Meter,
) -> Result<()> {
    let mut low = vec![UNSEEN; edges.nodes()];
    let mut open = Vec::new();
    let mut path: Vec<Frame> = Vec::new();
    // In a breadth-first numbering the last nodes tend to lead to few others.
    for root in (0..edges.nodes() as u32).rev() {
        let mut unseen = Some(root).filter(|&root| low[root as usize] == UNSEEN);
        loop {
            if let Some(node) = unseen {
                meter.tick(1 + edges.of(node).len())?;
                open.push(node);
                low[node as usize] = open.len() as u32;
                path.push(Frame { node, edges_done: 0, place: open.len() as u32 });
            }
            let Some(frame) = path.last_mut() else { break };
            unseen = frame.advance(edges, &mut low);
            if unseen.is_none() {
                if low[frame.node as usize] == frame.place {
                    let first = frame.place as usize - 1;
                    visit(&open[first..])?;
                    open.drain(first..).for_each(|node| low[node as usize] = DONE);
                }
                path.pop();
            }
        }
    }
    Ok(())
}

impl Frame {
    /// Takes in the node's successors up to the first unseen one, which it returns. That edge is
    /// read again on the way back.
    fn advance(&mut self, edges: &Edges, low: &mut [u32]) -> Option<u32> {
        let mut lowest = low[self.node as usize];
        let mut unseen = None;
        for &next in &edges.of(self.node)[self.edges_done as usize..] {
            if low[next as usize] == UNSEEN {
                unseen = Some(next);
                break;
            }
            lowest = lowest.min(low[next as usize]);
            self.edges_done += 1;
        }
        low[self.node as usize] = lowest;
        unseen
    }
}

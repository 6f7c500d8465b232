//! What a test of one row finds.

use std::rc::Rc;

pub(super) enum Verdict {
    Dominated,
    /// The row and its `peers` are undominated in any game that still has the columns of `proof`.
    Safe {
        proof: Rc<[usize]>,
        peers: Vec<usize>,
    },
}

impl Verdict {
    pub fn safe(proof: impl Into<Rc<[usize]>>) -> Self {
        Self::Safe { proof: proof.into(), peers: Vec::new() }
    }
}

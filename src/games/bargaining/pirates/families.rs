//! Whether the tie-break matters.
//!
//! The sizes of the classes of equally paid pirates are the same under every tie-break. Draw an
//! edge from each class to each class that its members join in the next split: a tie gives two
//! edges, and any member may be sent along either. So the final split is unique just when no
//! class has paths to two final classes, which is when no two final classes are connected at all.
//! A *family* is a connected part of that graph, kept by union and find.

pub(super) struct Families {
    /// An older member of the same family, or the member itself if it is the oldest.
    elders: Vec<usize>,
}

impl Families {
    pub fn new() -> Self {
        Self { elders: Vec::new() }
    }

    /// Starts a family.
    pub fn found(&mut self) -> usize {
        self.elders.push(self.elders.len());
        self.elders.len() - 1
    }

    pub fn join(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.oldest(a), self.oldest(b));
        self.elders[a.max(b)] = a.min(b);
        a.min(b)
    }

    /// Whether no two of `members` are of one family.
    pub fn are_distinct(&mut self, mut members: impl Iterator<Item = usize>) -> bool {
        let mut is_met = vec![false; self.elders.len()];
        members.all(|member| !std::mem::replace(&mut is_met[self.oldest(member)], true))
    }

    fn oldest(&mut self, mut member: usize) -> usize {
        while self.elders[member] != member {
            self.elders[member] = self.elders[self.elders[member]];
            member = self.elders[member];
        }
        member
    }
}

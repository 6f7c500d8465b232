//! Backward induction for a large, bloodthirsty crew.
//!
//! Ranks count from the most junior, and the crew grows by one captain a round. Pirates who joined
//! since the last split that passed are doomed, and vote yes for nothing. Each of the others asks
//! one coin more than that split gave them. So a captain drops the richest, as many as the quota
//! can spare, and survives if their coins pay one more to each of the rest.
//!
//! Pirates with equal coins form a class. A round takes classes from the top of a heap, splits at
//! most one, and merges the dropped into one that holds nothing. Each round adds at most two
//! classes, which bounds all that are ever taken.
//!
//! The sizes of the classes of equally paid pirates are the same under every tie-break. Draw an
//! edge from each class to each class that its members join in the next split: a tie gives two
//! edges, and any member may be sent along either. So the final split is unique just when no
//! class has paths to two final classes, which is when no two final classes are connected at all.
//! A *family* is a connected part of that graph, kept by union and find.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::ranks::Ranks;
use super::{PirateSplit, Pirates};
use crate::Result;
use crate::limits::{Meter, items_in};
use crate::search::UnionFind;

const WORK_PER_ROUND: usize = 16;
const ROUNDS_PER_REPORT: usize = 1 << 10;

pub(super) fn split(pirates: &Pirates, meter: &Meter) -> Result<PirateSplit> {
    let mut split = Split::of_one_pirate(pirates.coins);
    for (crew, quota) in (1..=pirates.crew).zip(pirates.rule.quotas()).skip(1) {
        let spare = crew - quota.max(1);
        if spare >= split.least_spare {
            split.propose(crew, spare);
        }
        if crew % ROUNDS_PER_REPORT == 0 {
            meter.tick(WORK_PER_ROUND * ROUNDS_PER_REPORT)?;
            meter.check_size("the classes of pirates", split.most_items())?;
            meter.report(crew as u64, pirates.crew as u64);
        }
    }
    let outcome = split.into_outcome(pirates.crew, meter)?;
    meter.report(1, 1);
    Ok(outcome)
}

/// Pirates who hold equal coins.
struct Class {
    /// Their coins less [`Split::raises`], so that a raise for all changes no class.
    base: i128,
    members: Ranks,
    family: usize,
}

/// The latest split that passed.
struct Split {
    survivors: usize,
    /// How many times everyone who was bought has got one coin more.
    raises: i128,
    /// Two classes here may hold equal coins. They become one when they reach the top.
    poorer: BinaryHeap<Box<Class>>,
    /// The classes that the next captain drops, richest first. The last may be dropped in part.
    /// They stay whole until a proposal passes, since later captains drop no fewer.
    #[expect(clippy::vec_box, reason = "a class moves often, and a box is quicker to move")]
    richest: Vec<Box<Class>>,
    richest_members: usize,
    richest_coins: u64,
    /// A captain who can spare fewer votes than this is known to fail.
    least_spare: usize,
    families: UnionFind,
}

impl Split {
    fn of_one_pirate(coins: u64) -> Self {
        let mut split = Self {
            survivors: 0,
            raises: 0,
            poorer: BinaryHeap::new(),
            richest: Vec::new(),
            richest_members: 0,
            richest_coins: 0,
            least_spare: 0,
            families: UnionFind::new(0),
        };
        split.seat_captain(0, coins);
        split
    }

    /// Replaces the split if the captain of `crew`, who can do without `spare` votes, survives.
    fn propose(&mut self, crew: usize, spare: usize) {
        let dropped = spare.min(self.survivors);
        while self.richest_members < dropped
            && let Some(class) = self.pop_richest()
        {
            self.richest_members += class.members.len();
            self.richest_coins += class.members.len() as u64 * self.coins_of(&class);
            self.richest.push(class);
        }
        let kept = self.richest_members - dropped;
        let last_coins = self.richest.last().map_or(u64::MAX, |last| self.coins_of(last));
        let freed = self.richest_coins - kept as u64 * last_coins;
        let bought = (self.survivors - dropped) as u64;
        if freed < bought {
            // Dropping one more saves their raise, and no more coins than the last one held.
            let more = (bought - freed).div_ceil(last_coins.saturating_add(1));
            self.least_spare = dropped + more as usize;
            return;
        }
        self.keep_juniors(kept);
        self.raises += 1;
        self.pay_nothing_to_the_rest(crew - 1);
        self.seat_captain(crew - 1, freed - bought);
    }

    /// Breaks the tie in the class that is dropped in part.
    fn keep_juniors(&mut self, count: usize) {
        if let Some(tied) = self.richest.last_mut().filter(|_| count > 0) {
            let members = tied.members.take_lowest(count);
            self.poorer.push(Box::new(Class { base: tied.base, members, family: tied.family }));
        }
    }

    /// Makes one class of the dropped, and of the doomed who rank below `captain`.
    fn pay_nothing_to_the_rest(&mut self, captain: usize) {
        // Only a captain who drops someone has coins for the raise.
        let Some(mut unpaid) = self.richest.pop() else { return };
        while let Some(class) = self.richest.pop() {
            unpaid.merge(*class, &mut self.families);
        }
        unpaid.members.insert_all(self.survivors..captain);
        unpaid.base = -self.raises;
        self.poorer.push(unpaid);
        (self.richest_members, self.richest_coins) = (0, 0);
    }

    fn seat_captain(&mut self, rank: usize, coins: u64) {
        let (base, family) = (i128::from(coins) - self.raises, self.families.make_set());
        self.poorer.push(Box::new(Class { base, members: Ranks::single(rank), family }));
        self.survivors = rank + 1;
    }

    fn pop_richest(&mut self) -> Option<Box<Class>> {
        let mut richest = self.poorer.pop()?;
        while self.poorer.peek() == Some(&richest) {
            richest.merge(*self.poorer.pop()?, &mut self.families);
        }
        Some(richest)
    }

    fn coins_of(&self, class: &Class) -> u64 {
        (class.base + self.raises) as u64
    }

    /// A bound on the items held, with those of the families and the outcome.
    fn most_items(&self) -> u64 {
        let classes = (self.poorer.len() + self.richest.len()) as u64;
        let survivors = self.survivors as u64;
        let leaves = survivors.min(classes.saturating_mul(survivors / 64 + 1));
        survivors + 2 * classes * items_in::<Class>() + leaves * items_in::<[Ranks; 2]>()
    }

    fn into_outcome(mut self, crew: usize, meter: &Meter) -> Result<PirateSplit> {
        while let Some(class) = self.pop_richest() {
            meter.tick(class.members.len())?;
            self.richest.push(class);
        }
        let mut coins = vec![0; self.survivors];
        for class in self.richest.iter().filter(|class| self.coins_of(class) > 0) {
            meter.tick(class.members.len())?;
            let each = self.coins_of(class);
            class.members.for_each(|rank| coins[self.survivors - 1 - rank] = each);
        }
        let is_unique = self.families.are_distinct(self.richest.iter().map(|class| class.family));
        Ok(PirateSplit { overboard: crew - self.survivors, coins, is_unique })
    }
}

impl Class {
    fn merge(&mut self, other: Self, families: &mut UnionFind) {
        self.members.merge(other.members);
        self.family = families.union(self.family, other.family);
    }
}

impl Ord for Class {
    fn cmp(&self, other: &Self) -> Ordering {
        self.base.cmp(&other.base)
    }
}

impl PartialOrd for Class {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        self.base == other.base
    }
}

impl Eq for Class {}

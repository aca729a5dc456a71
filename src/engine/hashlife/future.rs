//! The recursion.
//!
//! Square by square it would spend its time waiting for memory, one cache miss after the other. So it takes
//! squares in batches, and each stage first asks for the memory of the whole batch.

use std::time::Duration;

use super::{
    base,
    memo::{Key, Memo},
};
use crate::{
    engine::Kernel,
    life::{Budget, Code, EMPTY, Error, Forest, Id, Leaf, Result},
};

/// The label of a future as far ahead as a square can tell: a quarter of its side in generations.
pub const FARTHEST: u8 = 0;

/// The most squares of one level that are computed together.
const BATCH: usize = 32;

type Quarters = [Id; 4];

/// One level's lists, kept to save allocations.
#[derive(Default)]
pub struct Scratch {
    keys: Vec<Key>,
    /// The different squares that the memo lacks, their hashes, and who waits for which of them.
    missing: Vec<Key>,
    hashes: Vec<u32>,
    waiting: Vec<(usize, usize)>,
    /// Squares of one level less, and their centers.
    parts: Vec<Quarters>,
    centers: Vec<Id>,
    leaves: Vec<Leaf>,
}

pub struct Recursion<'a> {
    pub forest: &'a mut Forest,
    pub memo: &'a mut Memo,
    pub kernel: &'a mut Kernel,
    /// The label of all nearer futures. Within one step, a level has only one such distance.
    pub label: u8,
    pub budget: &'a Budget,
    /// When to give up, on the budget's clock.
    pub deadline: Duration,
    pub unchecked: usize,
}

impl Recursion<'_> {
    /// The centers of squares after 1 to 2^(level - 2) generations. `levels` has an entry for each level from
    /// the base up to theirs.
    pub fn futures(
        &mut self,
        squares: &[Quarters],
        futures: &mut Vec<Id>,
        levels: &mut [Scratch],
        generations: u64,
    ) -> Result<()> {
        let [lower @ .., scratch] = levels else { unreachable!("the base level asks for no futures") };
        let label = if generations == 1 << (level_above(lower) - 2) { FARTHEST } else { self.label };
        scratch.keys.clear();
        scratch.keys.extend(squares.iter().map(|&square| self.memo.prefetched_key(square, label)));
        futures.clear();
        for index in 0..squares.len() {
            let key = scratch.keys[index];
            let known = self.memo.get(&key);
            futures.push(known.unwrap_or(EMPTY));
            if known.is_none() {
                scratch.wait_for(key, index);
                if scratch.missing.len() == BATCH {
                    self.compute_missing(futures, scratch, lower, generations)?;
                }
            }
        }
        if scratch.missing.is_empty() {
            Ok(())
        } else {
            self.compute_missing(futures, scratch, lower, generations)
        }
    }

    fn compute_missing(
        &mut self,
        futures: &mut [Id],
        scratch: &mut Scratch,
        lower: &mut [Scratch],
        generations: u64,
    ) -> Result<()> {
        self.poll(scratch.missing.len())?;
        if lower.is_empty() {
            base::futures(
                self.forest,
                self.kernel,
                &scratch.missing,
                generations as u32,
                &mut scratch.leaves,
            );
            self.forest.store_leaves(&scratch.leaves, &mut scratch.centers)?;
        } else {
            self.combine(scratch, lower, generations)?;
        }
        for (key, &future) in scratch.missing.iter().zip(&scratch.centers) {
            self.memo.insert(key, future, self.budget)?;
        }
        for (index, missing) in scratch.waiting.drain(..) {
            futures[index] = scratch.centers[missing];
        }
        scratch.missing.clear();
        scratch.hashes.clear();
        Ok(())
    }

    /// Leaves the futures of the missing squares in `centers`.
    fn combine(&mut self, scratch: &mut Scratch, lower: &mut [Scratch], generations: u64) -> Result<()> {
        let (Scratch { missing, parts, centers, .. }, level) = (scratch, level_above(lower));
        parts.clear();
        for [nw, ne, sw, se] in missing.iter().map(Key::quarters) {
            let ([a, b, e, f], [c, d, g, h]) = (self.forest.quarters(nw), self.forest.quarters(ne));
            let ([i, j, m, n], [k, l, o, p]) = (self.forest.quarters(sw), self.forest.quarters(se));
            #[rustfmt::skip]
            parts.extend_from_slice(&[
                [a, b, e, f], [b, c, f, g], [c, d, g, h],
                [e, f, i, j], [f, g, j, k], [g, h, k, l],
                [i, j, m, n], [j, k, n, o], [k, l, o, p],
            ]);
        }

        // The first half of the way is taken whole or not at all, so that all step sizes share it.
        let half = 1 << (level - 3);
        let rest = if generations > half {
            self.futures(parts, centers, lower, half)?;
            generations - half
        } else {
            centers.clear();
            for &part in &*parts {
                centers.push(if part == [EMPTY; 4] { EMPTY } else { self.forest.center(part, level - 1)? });
            }
            generations
        };

        parts.clear();
        for &[a, b, c, d, e, f, g, h, i] in centers.as_chunks().0 {
            parts.extend_from_slice(&[[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        }
        self.futures(parts, centers, lower, rest)?;
        parts.clear();
        parts.extend_from_slice(centers.as_chunks().0);
        self.forest.store_nodes(parts, centers)
    }

    fn poll(&mut self, squares: usize) -> Result<()> {
        self.unchecked += squares;
        if self.unchecked < 512 {
            return Ok(());
        }
        self.unchecked = 0;
        self.budget.check()?;
        match self.budget.spent() > self.deadline {
            true => Err(Error::new(Code::TimeLimit, "the step took too long")),
            false => Ok(()),
        }
    }
}

fn level_above(lower: &[Scratch]) -> u32 {
    base::LEVEL + lower.len() as u32
}

impl Scratch {
    #[inline]
    fn wait_for(&mut self, key: Key, index: usize) {
        let may_be_listed = self.hashes.iter().fold(false, |any, &hash| any | (hash == key.hash()));
        let listed = may_be_listed.then(|| self.missing.iter().position(|missing| *missing == key)).flatten();
        self.waiting.push((index, listed.unwrap_or(self.missing.len())));
        if listed.is_none() {
            self.missing.push(key);
            self.hashes.push(key.hash());
        }
    }
}

//! The recursion, over batches of squares.

use std::time::Duration;

use super::{
    base::Base,
    level::{Level, Quarters, Span},
};
use crate::{
    budget::Budget,
    error::{Code, Error, Result},
    life::Backgrounds,
    quadtree::{EMPTY, Forest, Id, Leaf},
};

/// The most squares of one level that are computed together.
const BATCH: usize = 128;
/// These take well under a millisecond.
const SQUARES_PER_CHECK: usize = 512;

/// A level, and lists that are kept to save allocations.
#[derive(Default)]
pub struct Workspace {
    pub level: Level,
    computed: Vec<Id>,
    parts: Parts,
}

/// Squares of one level less, and their centers.
#[derive(Default)]
struct Parts {
    squares: Vec<Quarters>,
    centers: Vec<Id>,
    leaves: Vec<Leaf>,
}

pub struct Recursion<'a> {
    pub forest: &'a mut Forest,
    pub base: &'a mut Base,
    pub backgrounds: Backgrounds,
    pub budget: &'a Budget,
    /// When to give up, on the budget's clock.
    pub deadline: Duration,
    pub squares_left: &'a mut u64,
    pub unchecked: usize,
}

impl Recursion<'_> {
    /// The centers of squares after 1 to 2^(level - 2) generations. `workspaces` has an entry for each level from
    /// the base up to theirs.
    pub fn futures(
        &mut self,
        squares: &[Quarters],
        futures: &mut Vec<Id>,
        workspaces: &mut [Workspace],
        span: Span,
    ) -> Result<()> {
        let [lower @ .., Workspace { level, computed, parts }] = workspaces else {
            unreachable!("the base level asks for no futures")
        };
        futures.resize(squares.len(), EMPTY);
        computed.clear();
        let outcome = level.look_up(squares, span, futures, self.budget).and_then(|()| {
            level.missing.chunks(BATCH).try_for_each(|missing| {
                self.compute(missing, parts, lower, span)?;
                computed.extend_from_slice(&parts.centers);
                Ok(())
            })
        });
        match outcome {
            Ok(()) => level.complete(computed, futures),
            Err(_) => level.abandon_after(computed),
        }
        outcome
    }

    /// Leaves the futures in `parts.centers`.
    fn compute(
        &mut self,
        missing: &[Quarters],
        Parts { squares: parts, centers, leaves }: &mut Parts,
        lower: &mut [Workspace],
        span: Span,
    ) -> Result<()> {
        self.poll(missing.len())?;
        if lower.is_empty() {
            self.base.futures(self.forest, missing, span, leaves);
            return self.forest.store_leaves(leaves, centers);
        }
        let level = self.forest.layout.level() + 1 + lower.len() as u32;
        parts.clear();
        for &[nw, ne, sw, se] in missing {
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
        let rest = if span.generations > half {
            self.futures(parts, centers, lower, Span { generations: half, ..span })?;
            Span {
                generations: span.generations - half,
                background: self.backgrounds.after(span.background, half),
            }
        } else {
            centers.clear();
            for &part in &*parts {
                centers.push(if part == [EMPTY; 4] { EMPTY } else { self.forest.center(part, level - 1)? });
            }
            span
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
        *self.squares_left = self.squares_left.saturating_sub(squares as u64);
        if self.unchecked < SQUARES_PER_CHECK {
            return Ok(());
        }
        self.unchecked = 0;
        self.budget.check()?;
        match self.budget.spent() > self.deadline || *self.squares_left == 0 {
            true => Err(Error::new(Code::TimeLimit, "the step took too long")),
            false => Ok(()),
        }
    }
}

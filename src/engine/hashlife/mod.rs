//! The HashLife engine, which computes the future of each distinct square of cells once and remembers it.
//!
//! The algorithm is from R. W. Gosper, "Exploiting regularities in large cellular spaces", Physica D 10
//! (1984). It runs rules of range 1 on the infinite plane.
//!
//! # Terms
//!
//! The pattern is a [`crate::quadtree`], which defines *level*, *leaf*, *node*, *id* and *forest*. In short,
//! a square of level `n` has a side of 2^n cells, and equal squares have the same id.
//!
//! - The recursion names a *square* by the ids of its four quarters. The square itself need not be a stored
//!   node.
//! - The *result* of a square of level `n` is its center, of level `n - 1`, after some number of generations
//!   from 1 to 2^(n-2). A change travels at most one cell per generation, so nothing outside the square can
//!   affect it.
//! - A *memo* is a hash table from squares to their results. There is one for each level and number of
//!   generations.
//! - The *base level* is that of four leaves: 64x64 cells of two states, or 16x16 cells of more. Such a
//!   square is simulated directly, because that is faster than more lookups would be.
//! - A *step* advances the whole pattern. It pads the root with empty space, computes the root's result, and
//!   makes that the new root. The *step size* is its number of generations, which need not be a power of two.
//!
//! # The recursion
//!
//! A square that is not in the memo is computed from 13 squares of half its side, which are looked up in
//! turn.
//!
//! ```text
//! the square, as 4x4     the results of its 9       the results of the 4 squares that
//! smaller squares        overlapping 2x2 squares    those form, joined: the result
//!
//!     a b c d
//!     e f g h                   A B C
//!     i j k l       --->        D E F       --->        W X
//!     m n o p                   G H I                   Y Z
//!
//! A = result(a b e f), B = result(b c f g), ...     W = result(A B D E), ...
//! ```
//!
//! Each arrow advances by up to 2^(n-3) generations. If the second arrow alone can cover all the generations,
//! the first only cuts out the nine centers.
//!
//! # Threads
//!
//! All threads share one forest and one set of memos. A thread *claims* a square in the memo before computing
//! it, so that the others wait for the result instead of repeating the work. It hands some of its claimed
//! squares to idle threads. Both tables accept concurrent insertions; only to resize one are the other
//! threads paused.
//!
//! # Memory and step size
//!
//! A step only adds squares and results, so it can be abandoned at any point and leaves the pattern as it
//! was. Garbage collection changes ids, so it runs only between steps. When memory runs short, HashLife tries
//! these in order:
//!
//! 1. It shrinks the memos during the step, to let the forest grow.
//! 2. It abandons the step, collects all but the pattern and the squares that the memos use most, and retries
//!    with a smaller step size. The step size doubles again after steps that took little memory.
//! 3. If even a step of one generation fails after that, it drops the memos, collects all but the pattern,
//!    and retries once more before it reports the error.
//!
//! # Files, in reading order
//!
//! | File | Job |
//! |---|---|
//! | `mod.rs` | The engine: the step size, and when to collect garbage |
//! | `recursion.rs` | The recursion, and how threads divide it |
//! | `base_case.rs` | Direct simulation at the base level |
//! | `memos.rs`, `memo.rs`, `bucket.rs` | The set of memos, one memo, and one cache line of a memo |
//! | `batch.rs` | Looking up and claiming many squares at once |
//! | `step.rs` | Starting and stopping the threads of a step |
//! | `worker.rs`, `thread_state.rs` | What a thread has during a step, and what it keeps between steps |
//! | `pool.rs` | The mailboxes through which threads hand over work |
//! | `safepoint.rs`, `backoff.rs` | Pausing the other threads to resize a table, and waiting for a thread |
//! | `rationing.rs` | Dividing memory between the forest and the memos |
//! | `streams.rs`, `lanes.rs` | StreamLife: computing ship streams that pass each other separately |
//! | `stream_cache.rs`, `stream_credit.rs` | What StreamLife remembers, and the limit on its overhead |

mod backoff;
mod base_case;
mod batch;
mod bucket;
mod lanes;
mod memo;
mod memos;
mod pool;
mod rationing;
mod recursion;
mod safepoint;
mod step;
mod stream_cache;
mod stream_credit;
mod streams;
mod thread_state;
mod worker;

use std::time::Duration;

use fearless_simd::Level;

use super::interface::{Engine, EngineKind};
use crate::{
    budget::Budget,
    error::{Code, Result},
    life::{Backgrounds, Cell, Rule, State},
    quadtree::{AllocationBlock, Tree},
};
use base_case::BaseCase;
use memos::{Memos, TimeSpan};
use rationing::{Collection, Tables};
use step::RootStep;
use stream_cache::StreamCache;
use stream_credit::StreamThresholds;
use thread_state::ThreadState;

/// The step size doubles after a step that added less than 1/4 of the memory that HashLife may use.
const SMALL_GROWTH_DIVISOR: usize = 4;
/// An optional collection waits until the forest has grown by 1/8 since the last one.
const MIN_GROWTH_DIVISOR: usize = 8;
/// A step that runs out of memory is retried at 1/2 of its size, rounded down to a power of two.
const FIRST_RETRY_DIVISOR: u64 = 2;
/// A retry that also runs out of memory is retried at 1/4 of its size.
const LATER_RETRY_DIVISOR: u64 = 4;

pub struct HashLife {
    tree: Tree,
    memos: Memos,
    backgrounds: Backgrounds,
    /// The state of each thread that the budget has allowed so far. The first is the calling thread's.
    thread_states: Vec<ThreadState>,
    /// The largest step size that is expected to fit in memory.
    max_step: u64,
    /// How often memory has run out, so that results had to be dropped.
    shortages: u64,
    /// The forest's bytes after the last collection, or at the start.
    forest_after_collecting: usize,
    budget: Budget,
}

impl HashLife {
    /// Starts from a copy of `seed`. The rule must have a range of 1.
    pub fn new(seed: &dyn State, rule: &Rule, simd: Level, budget: &Budget) -> Result<Self> {
        let base = BaseCase::new(rule, simd, budget)?;
        let (tree, budget) = (Tree::copy_as(seed, Cell::ORIGIN, base.layout(), budget)?, budget.clone());
        Ok(Self {
            forest_after_collecting: tree.forest.bytes(),
            tree,
            memos: Memos::default(),
            backgrounds: rule.backgrounds(),
            thread_states: vec![ThreadState::new(base, StreamCache::new(StreamThresholds::DEFAULT, &budget))],
            max_step: u64::MAX,
            shortages: 0,
            budget,
        })
    }

    /// Makes StreamLife try every square that it can, so that small tests exercise it.
    #[cfg(test)]
    pub fn always_splitting_streams(mut self) -> Self {
        self.thread_states[0].streams = StreamCache::new(StreamThresholds::ALWAYS, &self.budget);
        self
    }

    #[cfg(test)]
    pub fn squares_computed(&self) -> usize {
        self.thread_states.iter().map(|local| local.computed).sum()
    }

    /// Takes one step of as many of `generations` as fit in memory, and returns its size.
    ///
    /// Returns 0 if the budget's clock passes `deadline` first. The results computed until then stay in the
    /// memos, so another attempt continues from them.
    pub fn advance_by_some(&mut self, generations: u64, deadline: Duration) -> Result<u64> {
        /// A growing pattern runs out of memory now and then at little cost. More often than this, it slows a run down.
        const HARMLESS_SHORTAGES: u64 = 2;
        self.step_within_memory(generations, deadline).map_err(|error| match error.code() {
            Code::TimeLimit if self.shortages > HARMLESS_SHORTAGES => error.with_hint(
                "HashLife was slowed down by a lack of memory, so a higher memory limit may help too",
            ),
            _ => error,
        })
    }

    fn step_within_memory(&mut self, generations: u64, deadline: Duration) -> Result<u64> {
        let (budget, mut has_collected, mut has_dropped_memos) = (self.budget.clone(), false, false);
        loop {
            self.budget.check()?;
            let (step, bytes_before) = (generations.min(self.max_step), self.bytes());
            let Err(error) = self.step(step, deadline) else {
                self.budget.count_generations(step);
                let bytes = self.bytes();
                if step == self.max_step
                    && bytes.saturating_sub(bytes_before)
                        < budget.cache_allowance(bytes) / SMALL_GROWTH_DIVISOR
                {
                    self.max_step = step.saturating_mul(2);
                }
                // The caller has all its generations now, and needs some memory to read the state.
                if step == generations && self.tables().make_room_to_read_state(&budget)? == Collection::Due {
                    self.collect_keeping_memos()?;
                }
                return Ok(step);
            };
            match error.code() {
                // Passing `deadline` is not an error, but passing the budget's own time limit is.
                Code::TimeLimit => return self.budget.check().map(|()| 0),
                _ if error.is_out_of_memory() && !has_dropped_memos => {
                    has_dropped_memos = has_collected && step == 1;
                    if has_dropped_memos { self.collect() } else { self.collect_keeping_memos() }?;
                    let divisor = if has_collected { LATER_RETRY_DIVISOR } else { FIRST_RETRY_DIVISOR };
                    self.max_step = 1 << (step / divisor).max(1).ilog2();
                    (has_collected, self.shortages) = (true, self.shortages + 1);
                }
                _ => return Err(error),
            }
        }
    }

    /// The forest's size in bytes above which an optional collection is worth its time.
    fn collection_threshold(&self) -> usize {
        self.forest_after_collecting + self.forest_after_collecting / MIN_GROWTH_DIVISOR
    }

    fn tables(&mut self) -> Tables<'_> {
        Tables {
            collection_threshold: self.collection_threshold(),
            forest: &mut self.tree.forest,
            memos: &mut self.memos,
        }
    }

    /// Advances by exactly `generations`. If that fails, the pattern stays as it was.
    fn step(&mut self, generations: u64, deadline: Duration) -> Result<()> {
        let (mut root, unpadded_level) = self.tree.root();
        let mut level = unpadded_level;
        // Only the root's center is computed, so pad until that has room for the pattern's growth.
        while level < unpadded_level + 2 || (1 << (level - 2)) - (1 << (unpadded_level - 1)) < generations {
            root = self.tree.forest.padded(root)?;
            level += 1;
        }
        // A step of one generation cannot be smaller, so an optional collection never interrupts it.
        let collection_threshold = if generations > 1 { self.collection_threshold() } else { usize::MAX };
        let Self { tree, memos, backgrounds, thread_states, budget, .. } = self;
        let threads = budget.threads().max(thread_states.len());
        while thread_states.len() < threads {
            let first = &thread_states[0];
            thread_states
                .push(ThreadState::new(first.base.try_clone(budget)?, first.streams.empty_copy(budget)));
        }
        let span = TimeSpan { generations, background: tree.background };
        memos.prepare([tree.forest.layout.level() + 1, level], span, *backgrounds, budget)?;
        let step =
            RootStep { root: tree.forest.quarters(root), level, span, backgrounds: *backgrounds, budget };
        let tables = Tables { forest: &mut tree.forest, memos, collection_threshold };
        let result = step.run(tables, &mut thread_states[..threads], deadline)?;
        tree.set_root(result, level - 1)?;
        tree.background = backgrounds.after(tree.background, generations);
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.tree.forest.bytes()
            + self.memos.bytes()
            + self.thread_states.iter().map(|local| local.streams.bytes()).sum::<usize>()
    }

    /// Drops the memos, and frees every square that is not part of the current pattern.
    pub fn collect(&mut self) -> Result<()> {
        self.memos = Memos::default();
        self.tree.collect()?;
        self.reset_after_collection();
        Ok(())
    }

    /// Collects garbage, but keeps the squares that the memos use most, and the entries among those squares.
    pub fn collect_keeping_memos(&mut self) -> Result<()> {
        let budget = self.budget.clone();
        let forest = self.tables().forest_bytes_to_keep(&budget);
        let forwarding =
            self.tree.collect_keeping(|survivors| self.memos.keep_most_used_squares(survivors, forest))?;
        self.tables().after_collection(&forwarding, &budget)?;
        self.reset_after_collection();
        Ok(())
    }

    /// Discards the per-thread data that refers to the old ids.
    fn reset_after_collection(&mut self) {
        for local in &mut self.thread_states {
            (local.block, local.streams) =
                (AllocationBlock::default(), local.streams.empty_copy(&self.budget));
        }
        self.forest_after_collecting = self.tree.forest.bytes();
    }
}

impl Engine for HashLife {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        while generations > 0 {
            generations -= self.advance_by_some(generations, Duration::MAX)?;
        }
        Ok(())
    }

    fn shrink(&mut self) -> Result<()> {
        if self.bytes() > self.forest_after_collecting { self.collect() } else { Ok(()) }
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Hashlife
    }

    fn state(&self) -> &dyn State {
        &self.tree
    }
}

//! Bill Gosper's HashLife: the future of each square's center is computed once and remembered.
//!
//! A node's center after up to a quarter of its side in generations depends on the node alone. It is put
//! together from nine overlapping squares of half the size, and then from four. The recursion ends early, at
//! 64x64 cells of two states or 16x16 of more, because such a square is run faster than the lookups below it.
//!
//! A step can be broken off anywhere without harm. That is how memory is reclaimed: when it runs out, the step
//! and the memo are dropped, garbage is collected, and a shorter step is tried.

mod base;
mod future;
mod level;
mod memo;

use std::time::Duration;

use fearless_simd::Level;

use super::interface::{Engine, EngineKind};
use crate::{
    budget::Budget,
    error::{Code, Result},
    life::{Backgrounds, Cell, Rule, State},
    quadtree::Tree,
};
use base::Base;
use future::{Recursion, Workspace};
use level::Span;

/// A stride that took less than this part of all memory would fit at twice its length.
const SMALL_PART: usize = 8;
/// Whoever reads the state needs some memory too, so garbage is collected once less than this part is spare.
const READERS_PART: usize = 4;
/// A step that did not fit is cut to this part, and to the second if it did not fit an empty memo either.
const FIRST_CUT: u64 = 2;
const LATER_CUT: u64 = 8;

pub struct HashLife {
    tree: Tree,
    base: Base,
    backgrounds: Backgrounds,
    workspaces: Vec<Workspace>,
    /// The longest step that is expected to fit in memory.
    stride: u64,
    bytes_after_collecting: usize,
    /// How many more futures it may compute.
    pub squares_left: u64,
    budget: Budget,
}

impl HashLife {
    /// The rule has a range of 1.
    pub fn new(seed: &dyn State, rule: &Rule, level: Level, budget: &Budget) -> Result<Self> {
        let base = Base::new(rule, level, budget)?;
        let (tree, budget) = (Tree::copy_as(seed, Cell::ORIGIN, base.layout(), budget)?, budget.clone());
        Ok(Self {
            bytes_after_collecting: tree.forest.bytes(),
            tree,
            base,
            backgrounds: rule.backgrounds(),
            workspaces: Vec::new(),
            stride: u64::MAX,
            squares_left: u64::MAX,
            budget,
        })
    }

    /// Advances by as much of `generations` as fits in memory, and says how much that was. It is nothing if
    /// the budget's clock passes `deadline` first, or no squares are left.
    pub fn advance_by_some(&mut self, generations: u64, deadline: Duration) -> Result<u64> {
        let mut has_collected = false;
        loop {
            self.budget.check()?;
            let (step, bytes_before) = (generations.min(self.stride), self.bytes());
            let Err(error) = self.step(step, deadline) else {
                self.budget.count_generations(step);
                let (bytes, spare) = (self.bytes(), self.budget.spare_memory());
                if step == self.stride
                    && bytes.saturating_sub(bytes_before) < bytes.saturating_add(spare) / SMALL_PART
                {
                    self.stride = step.saturating_mul(2);
                }
                // Collecting pays only once at least half may be garbage.
                if bytes / READERS_PART > spare && bytes / 2 > self.bytes_after_collecting {
                    self.collect()?;
                }
                return Ok(step);
            };
            match error.code() {
                Code::TimeLimit => return self.budget.check().map(|()| 0),
                Code::MemoryLimit | Code::Busy if !(has_collected && step == 1) => {
                    self.collect()?;
                    self.stride =
                        1 << (step / if has_collected { LATER_CUT } else { FIRST_CUT }).max(1).ilog2();
                    has_collected = true;
                }
                _ => return Err(error),
            }
        }
    }

    /// Leaves the state as it was if it fails.
    fn step(&mut self, generations: u64, deadline: Duration) -> Result<()> {
        let (mut root, tight_level) = self.tree.root();
        let mut level = tight_level;
        // The center must have room for whatever the pattern may grow into.
        while level < tight_level + 2 || (1 << (level - 2)) - (1 << (tight_level - 1)) < generations {
            root = self.tree.forest.padded(root)?;
            level += 1;
        }
        let (backgrounds, Self { tree, base, workspaces, budget, squares_left, .. }) =
            (self.backgrounds, self);
        let (quarters, height) = (tree.forest.quarters(root), (level - base.layout().level()) as usize);
        workspaces.resize_with(height.max(workspaces.len()), Workspace::default);
        let mut future = Vec::new();
        Recursion {
            forest: &mut tree.forest,
            base,
            backgrounds,
            budget,
            deadline,
            squares_left,
            unchecked: 0,
        }
        .futures(
            &[quarters],
            &mut future,
            &mut workspaces[..height],
            Span { generations, background: tree.background },
        )?;
        tree.set_root(future[0], level - 1)?;
        tree.background = backgrounds.after(tree.background, generations);
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.tree.forest.bytes()
            + self.workspaces.iter().map(|workspace| workspace.level.bytes()).sum::<usize>()
    }

    pub fn collect(&mut self) -> Result<()> {
        self.workspaces.clear();
        self.tree.collect()?;
        self.bytes_after_collecting = self.bytes();
        Ok(())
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
        if self.bytes() > self.bytes_after_collecting { self.collect() } else { Ok(()) }
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Hashlife
    }

    fn state(&self) -> &dyn State {
        &self.tree
    }
}

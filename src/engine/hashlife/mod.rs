//! Bill Gosper's HashLife: the future of each square's center is computed once and remembered.
//!
//! A node's center after up to a quarter of its side in generations depends on the node alone. It is put
//! together from nine overlapping squares of half the size, and then from four. The recursion ends early, at
//! 64x64, because the kernel runs such a square faster than the lookups below it would take.
//!
//! A step can be broken off anywhere without harm. That is how memory is reclaimed: when it runs out, the step
//! and the memo are dropped, garbage is collected, and a shorter step is tried.

mod base;
mod future;
mod memo;

use std::time::Duration;

use super::{Engine, EngineKind, Kernel};
use crate::life::{Budget, Cell, Code, Result, State, Tree};
use future::{FARTHEST, Recursion, Scratch};
use memo::Memo;

pub struct HashLife {
    tree: Tree,
    memo: Memo,
    kernel: Kernel,
    levels: Vec<Scratch>,
    /// The step sizes that the memo knows. Their labels count from 1.
    labeled_steps: Vec<u64>,
    /// The longest step that is expected to fit in memory.
    stride: u64,
    bytes_after_collecting: usize,
    budget: Budget,
}

impl HashLife {
    pub fn new(seed: &dyn State, kernel: Kernel, budget: &Budget) -> Result<Self> {
        let (tree, memo) = (Tree::copy(seed, Cell::ORIGIN, budget)?, Memo::new(budget)?);
        let (labeled_steps, budget) = (Vec::new(), budget.clone());
        Ok(Self {
            bytes_after_collecting: tree.forest.bytes(),
            tree,
            memo,
            kernel,
            labeled_steps,
            levels: Vec::new(),
            stride: u64::MAX,
            budget,
        })
    }

    /// Advances by as much of `generations` as fits in memory, and says how much that was. It is nothing if
    /// the budget's clock passes `deadline` first.
    pub fn advance_by_some(&mut self, generations: u64, deadline: Duration) -> Result<u64> {
        let mut has_collected = false;
        loop {
            self.budget.check()?;
            let (step, bytes_before) = (generations.min(self.stride), self.bytes());
            let Err(error) = self.step(step, deadline) else {
                self.budget.count_generations(step);
                let (bytes, spare) = (self.bytes(), self.budget.spare_memory());
                if step == self.stride && bytes.saturating_sub(bytes_before) < bytes.saturating_add(spare) / 8
                {
                    self.stride = step.saturating_mul(2);
                }
                // Whoever reads the state needs some memory too.
                if bytes / 4 > spare && bytes / 2 > self.bytes_after_collecting {
                    self.collect()?;
                }
                return Ok(step);
            };
            match error.code() {
                Code::TimeLimit => return self.budget.check().map(|()| 0),
                Code::MemoryLimit | Code::Busy if !(has_collected && step == 1) => {
                    self.collect()?;
                    self.stride = 1 << (step / if has_collected { 8 } else { 2 }).max(1).ilog2();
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
        let (quarters, label) = (self.tree.forest.quarters(root), self.label(generations)?);
        let Self { tree, memo, kernel, levels, budget, .. } = self;
        let mut recursion =
            Recursion { forest: &mut tree.forest, memo, kernel, label, budget, deadline, unchecked: 0 };
        levels.resize_with((level - base::LEVEL + 1) as usize, Scratch::default);
        let mut future = Vec::new();
        recursion.futures(&[quarters], &mut future, levels, generations).inspect_err(|_| levels.clear())?;
        tree.set_root(future[0], level - 1)
    }

    fn label(&mut self, step: u64) -> Result<u8> {
        if let Some(index) = self.labeled_steps.iter().position(|&known| known == step) {
            return Ok(FARTHEST + 1 + index as u8);
        }
        if self.labeled_steps.len() == usize::from(u8::MAX) {
            self.forget()?;
        }
        self.labeled_steps.push(step);
        Ok(FARTHEST + self.labeled_steps.len() as u8)
    }

    fn bytes(&self) -> usize {
        self.tree.forest.bytes() + self.memo.bytes()
    }

    fn forget(&mut self) -> Result<()> {
        self.labeled_steps.clear();
        self.memo.clear()
    }

    pub fn collect(&mut self) -> Result<()> {
        self.forget()?;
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

    fn kind(&self) -> EngineKind {
        EngineKind::Hashlife
    }

    fn state(&self) -> &dyn State {
        &self.tree
    }
}

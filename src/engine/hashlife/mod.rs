//! Bill Gosper's HashLife: the future of each square's center is computed once and remembered.
//!
//! A node's center after up to a quarter of its side in generations depends on the node alone. It is put
//! together from nine overlapping squares of half the size, and then from four. The recursion ends early, at
//! 64x64, because the kernel runs such a square faster than the lookups below it would take.
//!
//! The recursion can be broken off anywhere, since all it has finished is remembered. That is how memory is
//! reclaimed: when it runs out, the step is dropped, garbage is collected, and a shorter step is tried.

mod base;
mod future;

use super::{Engine, EngineKind, Kernel};
use crate::life::{Budget, Cell, Code, Result, State, Tree};
use future::{Labels, Recursion};

pub struct HashLife {
    tree: Tree,
    kernel: Kernel,
    labels: Labels,
    /// The longest step that is expected to fit in memory.
    stride: u64,
    bytes_after_collecting: usize,
    budget: Budget,
}

impl HashLife {
    pub fn new(seed: &dyn State, kernel: Kernel, budget: &Budget) -> Result<Self> {
        let tree = Tree::copy(seed, Cell::ORIGIN, budget)?;
        Ok(Self {
            tree,
            kernel,
            labels: Labels::default(),
            stride: u64::MAX,
            bytes_after_collecting: 0,
            budget: budget.clone(),
        })
    }

    /// Leaves the state as it was if it fails.
    fn step(&mut self, generations: u64) -> Result<()> {
        let (mut root, tight_level) = self.tree.root();
        let mut level = tight_level;
        // The center must have room for whatever the pattern may grow into.
        while level < tight_level + 2 || (1 << (level - 2)) - (1 << (tight_level - 1)) < generations {
            root = self.tree.forest.padded(root)?;
            level += 1;
        }
        let quarters = self.tree.forest.quarters(root);
        let mut recursion = Recursion {
            forest: &mut self.tree.forest,
            kernel: &mut self.kernel,
            labels: self.labels.for_step(generations),
            pacer: self.budget.pacer(),
        };
        let future = recursion.future(quarters, level, generations)?;
        self.tree.set_root(future, level - 1)
    }

    fn collect(&mut self) -> Result<()> {
        let before = self.tree.forest.bytes();
        self.tree.collect(true)?;
        if self.tree.forest.bytes() > before / 2 {
            self.tree.collect(false)?;
        }
        self.bytes_after_collecting = self.tree.forest.bytes();
        Ok(())
    }
}

impl Engine for HashLife {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        let mut has_collected = false;
        while generations > 0 {
            self.budget.check()?;
            let (step, bytes_before) = (generations.min(self.stride), self.tree.forest.bytes());
            match self.step(step) {
                Ok(()) => {
                    self.budget.count_generations(step);
                    generations -= step;
                    has_collected = false;
                    let bytes = self.tree.forest.bytes();
                    if step == self.stride
                        && 8 * bytes.saturating_sub(bytes_before) < self.budget.spare_memory()
                    {
                        self.stride = step.saturating_mul(2);
                    }
                    // Whoever reads the state needs some memory too.
                    if bytes > 4 * self.budget.spare_memory().min(usize::MAX / 4)
                        && bytes > 2 * self.bytes_after_collecting
                    {
                        self.collect()?;
                    }
                }
                Err(error)
                    if matches!(error.code(), Code::MemoryLimit | Code::Busy)
                        && !(has_collected && step == 1) =>
                {
                    self.collect()?;
                    self.stride = 1 << (step / if has_collected { 16 } else { 2 }).max(1).ilog2();
                    has_collected = true;
                }
                Err(error) => return Err(error),
            }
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

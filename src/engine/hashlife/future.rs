//! The recursion.

use super::base;
use crate::{
    engine::Kernel,
    life::{EMPTY, Forest, Futures, Id, Pacer, Result, hash::HashMap},
};

/// Names each number of generations in 32 bits. Small numbers are their own names.
#[derive(Default)]
pub struct Labels(HashMap<u64, u32>);

impl Labels {
    /// In one step, all nodes of a level that do not go their farthest go the same number of generations.
    pub fn for_step(&mut self, generations: u64) -> [u32; 65] {
        const FIRST_LARGE: u32 = 1 << 31;
        std::array::from_fn(|level| match (generations - 1) % (1 << level.saturating_sub(2)) + 1 {
            small if small < FIRST_LARGE.into() => small as u32,
            large => {
                let next = FIRST_LARGE + self.0.len() as u32;
                *self.0.entry(large).or_insert(next)
            }
        })
    }
}

pub struct Recursion<'a> {
    pub forest: &'a mut Forest,
    pub kernel: &'a mut Kernel,
    /// By level.
    pub labels: [u32; 65],
    pub pacer: Pacer,
}

impl Recursion<'_> {
    /// The center of a node after 1 to 2^(`level` - 2) generations.
    #[inline(always)]
    pub fn future(&mut self, quarters: [Id; 4], level: u32, generations: u64) -> Result<Id> {
        let node = self.forest.node(quarters)?;
        let known = *self.forest.futures(node);
        if generations == 1 << (level - 2) {
            if known.farthest != Futures::UNKNOWN {
                return Ok(known.farthest);
            }
            let future = self.compute(quarters, level, generations)?;
            self.forest.futures(node).farthest = future;
            return Ok(future);
        }
        let label = self.labels[level as usize];
        if known.label == label || node == EMPTY {
            return Ok(known.nearer);
        }
        let future = self.compute(quarters, level, generations)?;
        let futures = self.forest.futures(node);
        (futures.nearer, futures.label) = (future, label);
        Ok(future)
    }

    fn compute(&mut self, quarters: [Id; 4], level: u32, generations: u64) -> Result<Id> {
        self.pacer.steps(4)?;
        if level == base::LEVEL {
            return base::future(self.forest, self.kernel, quarters, generations as u32);
        }
        let [[a, b, e, f], [c, d, g, h], [i, j, m, n], [k, l, o, p]] =
            quarters.map(|id| self.forest.quarters(id));
        #[rustfmt::skip]
        let nine = [
            [a, b, e, f], [b, c, f, g], [c, d, g, h],
            [e, f, i, j], [f, g, j, k], [g, h, k, l],
            [i, j, m, n], [j, k, n, o], [k, l, o, p],
        ];

        // The first half of the way is taken whole or not at all, so that it is shared by all step sizes.
        let half = 1 << (level - 3);
        let first_half = if generations > half { half } else { 0 };
        let mut centers = [EMPTY; 9];
        for (center, square) in centers.iter_mut().zip(nine) {
            *center = match first_half {
                0 => self.forest.center_of(square, level - 1)?,
                _ => self.future(square, level - 1, half)?,
            };
        }

        let [a, b, c, d, e, f, g, h, i] = centers;
        let mut result = [EMPTY; 4];
        for (quarter, square) in
            result.iter_mut().zip([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]])
        {
            *quarter = self.future(square, level - 1, generations - first_half)?;
        }
        self.forest.node(result)
    }
}

//! The recursion.

use std::time::Duration;

use super::{
    base,
    memo::{Key, Memo},
};
use crate::{
    engine::Kernel,
    life::{Budget, Code, EMPTY, Error, Forest, Id, Result},
};

/// The label of a future as far ahead as a square can tell: a quarter of its side in generations.
pub const FARTHEST: u8 = 0;

pub struct Recursion<'a> {
    pub forest: &'a mut Forest,
    pub memo: &'a mut Memo,
    pub kernel: &'a mut Kernel,
    /// The label of all nearer futures. Within one step, a level has only one such distance.
    pub label: u8,
    pub budget: &'a Budget,
    /// When to give up, on the budget's clock.
    pub deadline: Duration,
    pub computed: u32,
}

impl Recursion<'_> {
    /// The centers of some squares of one level, after 1 to 2^(`level` - 2) generations.
    #[inline(always)]
    pub fn futures<const N: usize>(
        &mut self,
        squares: [[Id; 4]; N],
        level: u32,
        generations: u64,
    ) -> Result<[Id; N]> {
        let label = if generations == 1 << (level - 2) { FARTHEST } else { self.label };
        let mut keys = [Key::default(); N];
        for (key, square) in keys.iter_mut().zip(squares) {
            *key = self.memo.key(square, label);
        }
        self.memo.warm(&keys);

        let mut futures = [EMPTY; N];
        for ((future, key), square) in futures.iter_mut().zip(&keys).zip(&squares) {
            *future = match self.memo.get(key) {
                Some(known) => known,
                None => self.compute(key, square, level, generations)?,
            };
        }
        Ok(futures)
    }

    fn compute(&mut self, key: &Key, quarters: &[Id; 4], level: u32, generations: u64) -> Result<Id> {
        self.computed = self.computed.wrapping_add(1);
        if self.computed.is_multiple_of(256) {
            self.check()?;
        }
        let future = match level {
            _ if *quarters == [EMPTY; 4] => EMPTY,
            base::LEVEL => base::future(self.forest, self.kernel, *quarters, generations as u32)?,
            _ => self.combine(quarters, level, generations)?,
        };
        self.memo.insert(key, future, self.budget)?;
        Ok(future)
    }

    #[inline(always)]
    fn combine(&mut self, quarters: &[Id; 4], level: u32, generations: u64) -> Result<Id> {
        let (forest, &[nw, ne, sw, se]) = (&self.forest, quarters);
        let ([a, b, e, f], [c, d, g, h]) = (forest.quarters(nw), forest.quarters(ne));
        let ([i, j, m, n], [k, l, o, p]) = (forest.quarters(sw), forest.quarters(se));
        #[rustfmt::skip]
        let nine = [
            [a, b, e, f], [b, c, f, g], [c, d, g, h],
            [e, f, i, j], [f, g, j, k], [g, h, k, l],
            [i, j, m, n], [j, k, n, o], [k, l, o, p],
        ];

        // The first half of the way is taken whole or not at all, so that all step sizes share it.
        let half = 1 << (level - 3);
        let ([a, b, c, d, e, f, g, h, i], rest) = match generations > half {
            true => (self.futures(nine, level - 1, half)?, generations - half),
            false => (self.centers(nine, level - 1)?, generations),
        };
        let four = self.futures([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]], level - 1, rest)?;
        self.forest.node(four)
    }

    fn centers(&mut self, squares: [[Id; 4]; 9], level: u32) -> Result<[Id; 9]> {
        let mut centers = [EMPTY; 9];
        for (center, square) in centers.iter_mut().zip(squares).filter(|(_, square)| *square != [EMPTY; 4]) {
            *center = self.forest.center(square, level)?;
        }
        Ok(centers)
    }

    fn check(&self) -> Result<()> {
        self.budget.check()?;
        match self.budget.spent() > self.deadline {
            true => Err(Error::new(Code::TimeLimit, "the step took too long")),
            false => Ok(()),
        }
    }
}

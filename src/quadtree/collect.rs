//! Garbage collection: mark what a root reaches, then slide the survivors down in place.

use super::forest::{EMPTY, Forest, Id, LEAF_BIT};
use crate::{error::Result, hash::HashMap};

/// One bit for each square. A survivor's new number is the count of marks before it.
struct Marks {
    words: Vec<u64>,
    before: Vec<u32>,
}

impl Marks {
    fn new(count: usize) -> Self {
        let mut words = vec![0; count.div_ceil(64)];
        words[0] = 1 << EMPTY;
        Self { words, before: Vec::new() }
    }

    fn has(&self, number: u32) -> bool {
        self.words[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// Says whether the mark is new.
    fn add(&mut self, number: u32) -> bool {
        let is_new = !self.has(number);
        self.words[number as usize / 64] |= 1 << (number % 64);
        is_new
    }

    fn count(&mut self) {
        let running =
            |total: &mut u32, word: &u64| Some(std::mem::replace(total, *total + word.count_ones()));
        self.before = self.words.iter().scan(0, running).collect();
    }

    fn new_number(&self, number: u32) -> u32 {
        let (word, below) = (number as usize / 64, (1 << (number % 64)) - 1);
        self.before[word] + (self.words[word] & below).count_ones()
    }

    fn keep_marked<T>(&self, squares: &mut Vec<T>) {
        let mut numbers = 0..;
        squares.retain(|_| numbers.next().is_some_and(|number| self.has(number)));
        squares.shrink_to_fit();
    }
}

impl Forest {
    /// Returns the root's new id. All other ids become invalid.
    pub(super) fn collect(&mut self, root: Id) -> Result<Id> {
        let budget = self.budget.clone();
        let (mut leaves, mut nodes) = (Marks::new(self.leaves.len()), Marks::new(self.nodes.len()));
        let (mut pending, mut pacer) = (vec![root], budget.pacer());
        while let Some(id) = pending.pop() {
            if id & LEAF_BIT != 0 {
                leaves.add(id & !LEAF_BIT);
            } else if nodes.add(id) {
                pending.extend(self.quarters(id));
                pacer.step()?;
            }
        }

        leaves.count();
        nodes.count();
        let new_id = |id: Id| match id & LEAF_BIT {
            0 => nodes.new_number(id),
            _ => leaves.new_number(id & !LEAF_BIT) | LEAF_BIT,
        };
        leaves.keep_marked(&mut self.leaves);
        budget.check()?;
        nodes.keep_marked(&mut self.nodes);
        for node in &mut self.nodes {
            node.quarters = node.quarters.map(new_id);
            pacer.step()?;
        }

        self.memory.resize(size_of_val(&self.leaves[..]) + size_of_val(&self.nodes[..]))?;
        *self.large_populations() = HashMap::default();
        self.leaf_index.clear(self.leaves.len())?;
        self.node_index.clear(self.nodes.len())?;
        self.index_all()?;
        Ok(new_id(root))
    }
}

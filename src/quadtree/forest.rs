//! The store of squares. Each is kept once, so equal squares have equal ids, and quarters precede their node.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use super::{
    index::Index,
    leaf::{Layout, Leaf},
    prefetch::prefetch,
};
use crate::{
    budget::{Budget, Reservation},
    error::{Code, Error, Result},
    hash::{HashMap, WordHasher},
};

/// A node's number, or a leaf's with the top bit set.
pub type Id = u32;
pub(super) const LEAF_BIT: Id = 1 << 31;

/// The empty square of every level.
pub const EMPTY: Id = 0;

pub(super) struct Node {
    /// North-west, north-east, south-west, south-east.
    pub quarters: [Id; 4],
    /// Zero until it is asked for, or where it does not fit.
    pub population: AtomicU32,
}

impl Clone for Node {
    fn clone(&self) -> Self {
        Self { quarters: self.quarters, population: self.population.load(Relaxed).into() }
    }
}

pub struct Forest {
    pub layout: Layout,
    pub(super) leaves: Vec<Leaf>,
    pub(super) nodes: Vec<Node>,
    pub(super) leaf_index: Index,
    pub(super) node_index: Index,
    large_populations: Mutex<HashMap<Id, u128>>,
    pub(super) memory: Reservation,
    pub(super) budget: Budget,
    hasher: WordHasher,
}

impl Forest {
    pub fn new(layout: Layout, budget: &Budget) -> Result<Self> {
        let empty = Node { quarters: [EMPTY; 4], population: AtomicU32::new(0) };
        Self::of(layout, &[[0; 32]], &[empty], budget)
    }

    pub fn try_clone(&self, budget: &Budget) -> Result<Self> {
        Self::of(self.layout, &self.leaves, &self.nodes, budget)
    }

    fn of(layout: Layout, leaves: &[Leaf], nodes: &[Node], budget: &Budget) -> Result<Self> {
        let mut forest = Self {
            layout,
            memory: budget.reserve(size_of_val(leaves) + size_of_val(nodes))?,
            leaves: leaves.to_vec(),
            nodes: nodes.to_vec(),
            leaf_index: Index::with_room_for(leaves.len(), budget)?,
            node_index: Index::with_room_for(nodes.len(), budget)?,
            large_populations: Mutex::default(),
            budget: budget.clone(),
            hasher: WordHasher::default(),
        };
        forest.index_all()?;
        Ok(forest)
    }

    pub(super) fn index_all(&mut self) -> Result<()> {
        let mut pacer = self.budget.pacer();
        for (leaf, number) in self.leaves.iter().zip(0..).skip(1) {
            self.leaf_index.insert(self.hasher.hash(leaf), number)?;
            pacer.step()?;
        }
        for (node, number) in self.nodes.iter().zip(0..).skip(1) {
            self.node_index.insert(self.hasher.hash(&node.quarters), number)?;
            pacer.step()?;
        }
        Ok(())
    }

    /// The known populations that do not fit in their nodes.
    pub(super) fn large_populations(&self) -> MutexGuard<'_, HashMap<Id, u128>> {
        self.large_populations.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes(&self) -> usize {
        self.memory.bytes() + self.leaf_index.bytes() + self.node_index.bytes()
    }

    #[inline]
    pub fn rows(&self, leaf: Id) -> &Leaf {
        &self.leaves[(leaf & !LEAF_BIT) as usize]
    }

    #[inline]
    pub fn quarters(&self, node: Id) -> [Id; 4] {
        self.nodes[node as usize].quarters
    }

    pub fn leaf(&mut self, rows: &Leaf) -> Result<Id> {
        self.hashed_leaf(rows, self.hasher.hash(rows))
    }

    #[inline]
    fn hashed_leaf(&mut self, rows: &Leaf, hash: u32) -> Result<Id> {
        if rows.iter().fold(0, |any, row| any | row) == 0 {
            return Ok(EMPTY);
        }
        let differences =
            |other: &Leaf| rows.iter().zip(other).fold(0, |any, (row, other)| any | (row ^ other));
        if let Some(number) =
            self.leaf_index.find(hash, |number| differences(&self.leaves[number as usize]) == 0)
        {
            return Ok(number | LEAF_BIT);
        }
        let number = next_number(&mut self.leaves, &mut self.memory)?;
        self.leaf_index.insert(hash, number)?;
        self.leaves.push(*rows);
        Ok(number | LEAF_BIT)
    }

    pub fn node(&mut self, quarters: [Id; 4]) -> Result<Id> {
        self.hashed_node(quarters, self.hasher.hash(&quarters))
    }

    #[inline(always)]
    fn hashed_node(&mut self, quarters: [Id; 4], hash: u32) -> Result<Id> {
        if quarters == [EMPTY; 4] {
            return Ok(EMPTY);
        }
        if let Some(number) = self.node_index.find(hash, |number| self.quarters(number) == quarters) {
            return Ok(number);
        }
        let number = next_number(&mut self.nodes, &mut self.memory)?;
        self.node_index.insert(hash, number)?;
        self.nodes.push(Node { quarters, population: AtomicU32::new(0) });
        Ok(number)
    }

    /// Stores several leaves. Their slots, and then their likely twins, are fetched together.
    pub fn store_leaves(&mut self, leaves: &[Leaf], ids: &mut Vec<Id>) -> Result<()> {
        ids.clear();
        ids.extend(leaves.iter().map(|leaf| self.hasher.hash(leaf)));
        ids.iter().for_each(|&hash| self.leaf_index.prefetch(hash));
        for twin in ids.iter().filter_map(|&hash| self.leaf_index.find(hash, |_| true)) {
            [0, 16, 31].into_iter().for_each(|row| prefetch(&self.leaves[twin as usize][row]));
        }
        leaves
            .iter()
            .zip(ids)
            .try_for_each(|(leaf, id)| self.hashed_leaf(leaf, *id).map(|stored| *id = stored))
    }

    /// The same for nodes.
    pub fn store_nodes(&mut self, nodes: &[[Id; 4]], ids: &mut Vec<Id>) -> Result<()> {
        ids.clear();
        ids.extend(nodes.iter().map(|node| self.hasher.hash(node)));
        ids.iter().for_each(|&hash| self.node_index.prefetch(hash));
        for twin in ids.iter().filter_map(|&hash| self.node_index.find(hash, |_| true)) {
            prefetch(&self.nodes[twin as usize].quarters);
        }
        nodes
            .iter()
            .zip(ids)
            .try_for_each(|(&node, id)| self.hashed_node(node, *id).map(|stored| *id = stored))
    }

    /// The square of one level less in the middle of four quarters.
    pub fn center(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32) -> Result<Id> {
        if level > self.layout.level() + 1 {
            return self.node([
                self.quarters(nw)[3],
                self.quarters(ne)[2],
                self.quarters(sw)[1],
                self.quarters(se)[0],
            ]);
        }
        self.leaf(&self.layout.center([nw, ne, sw, se].map(|leaf| self.rows(leaf))))
    }

    /// The square of one level more that has a node in its middle.
    pub fn padded(&mut self, node: Id) -> Result<Id> {
        let mut quarters = self.quarters(node);
        for (place, quarter) in quarters.iter_mut().enumerate() {
            let mut inner = [EMPTY; 4];
            inner[3 - place] = *quarter;
            *quarter = self.node(inner)?;
        }
        self.node(quarters)
    }

    /// Whether a node whose quarters are nodes too has all its cells in its center.
    pub fn has_empty_border(&self, node: Id) -> bool {
        self.quarters(node).into_iter().enumerate().all(|(place, quarter)| {
            self.quarters(quarter)
                .into_iter()
                .enumerate()
                .all(|(inner, id)| id == EMPTY || inner == 3 - place)
        })
    }
}

/// Makes room for one more square, so that a failure leaves the forest as it was.
#[inline]
fn next_number<T>(squares: &mut Vec<T>, memory: &mut Reservation) -> Result<u32> {
    // The highest ids stay free, for HashLife to use as marks.
    if squares.len() >= (LEAF_BIT - (1 << 16)) as usize {
        return Err(Error::new(Code::MemoryLimit, "the pattern needs more than 2^31 different squares"));
    }
    memory.make_room(squares, 1)?;
    Ok(squares.len() as u32)
}

//! Copies a tree without the squares that its root does not reach, of which HashLife leaves many.

use super::{
    forest::{EMPTY, Forest, Id, LEAF_BIT},
    tree::Tree,
};
use crate::{
    budget::{Budget, Pacer, Reservation},
    error::Result,
    hash::{HashMap, table_bytes},
    life::{Cell, State},
};

impl Tree {
    /// Any state as a tree, at a cost that follows its own squares.
    pub fn compact_copy(state: &dyn State, budget: &Budget) -> Result<Self> {
        let Some(tree) = Tree::behind(state) else { return Tree::copy(state, Cell::ORIGIN, budget) };
        let mut copier = Copier {
            from: &tree.forest,
            to: Forest::new(budget)?,
            copies: HashMap::default(),
            memory: budget.reservation(),
            pacer: budget.pacer(),
        };
        let root = copier.copy(tree.root)?;
        Tree::new(copier.to, root, tree.level)
    }
}

struct Copier<'a> {
    from: &'a Forest,
    to: Forest,
    /// Of nodes only, since a leaf is found as quickly by its content.
    copies: HashMap<Id, Id>,
    memory: Reservation,
    pacer: Pacer,
}

impl Copier<'_> {
    fn copy(&mut self, id: Id) -> Result<Id> {
        if id == EMPTY {
            return Ok(EMPTY);
        }
        if id & LEAF_BIT != 0 {
            return self.to.leaf(self.from.rows(id));
        }
        if let Some(&copy) = self.copies.get(&id) {
            return Ok(copy);
        }
        self.pacer.step()?;
        let [nw, ne, sw, se] = self.from.quarters(id);
        let quarters = [self.copy(nw)?, self.copy(ne)?, self.copy(sw)?, self.copy(se)?];
        let copy = self.to.node(quarters)?;
        if self.copies.len() == self.copies.capacity() {
            self.memory.resize(table_bytes::<(Id, Id)>(2 * self.copies.len()))?;
        }
        self.copies.insert(id, copy);
        Ok(copy)
    }
}

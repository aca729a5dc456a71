//! Changes a tree's cells, at a cost that follows the change.

use super::{
    forest::{Id, LEAF_LEVEL},
    tree::{Tree, root_square},
};
use crate::{
    error::Result,
    life::{Rect, State, Strip},
};

impl Tree {
    /// Makes all cells of a state alive, or all dead. The squares left behind stay until they are collected.
    pub fn paint(&mut self, cells: &dyn State, alive: bool) -> Result<()> {
        let Some(bounds) = cells.bounds() else { return Ok(()) };
        let (mut root, mut level) = self.root();
        while !root_square(level).encloses(bounds) {
            (root, level) = (self.forest.padded(root)?, level + 1);
        }
        let mut pacer = self.forest.budget.pacer();
        cells.strips(Rect::EVERYWHERE, &mut |strip| {
            pacer.steps(level as usize)?;
            self.painted(root, root_square(level), strip, alive).map(|painted| root = painted)
        })?;
        self.set_root(root, level)
    }

    fn painted(&mut self, id: Id, area: Rect, strip: Strip, alive: bool) -> Result<Id> {
        let Some(part) = strip.clipped(area) else { return Ok(id) };
        if area.width == 1 << LEAF_LEVEL {
            let (mut rows, bits) = (*self.forest.rows(id), (part.bits << (part.x - area.x)) as u32);
            let row = &mut rows[(part.y - area.y) as usize];
            *row = if alive { *row | bits } else { *row & !bits };
            return self.forest.leaf(&rows);
        }
        let (mut quarters, half) = (self.forest.quarters(id), area.width / 2);
        for (place, quarter) in (0..).zip(&mut quarters) {
            let area = Rect::new(area.x + place % 2 * half, area.y + place / 2 * half, half, half);
            *quarter = self.painted(*quarter, area, part, alive)?;
        }
        self.forest.node(quarters)
    }
}

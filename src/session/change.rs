//! What can be done to the cells of one generation.

use std::sync::Arc;

use crate::{
    budget::Budget,
    error::Result,
    life::{Cell, CellSet, Rect, State, World},
    quadtree::Tree,
    run::clip,
};

pub enum Change {
    /// All the cells: a seed, or what takes the place of those before. A tree can be as large as any state.
    Cells(Arc<Tree>),
    Edit(Edit),
    /// Another rule or world. Cells that lie outside a new world are centered in it, and clipped.
    Surroundings,
}

/// Clears a rectangle, then erases, then draws. Its cells lie in the world.
pub struct Edit {
    pub clear: Option<Rect>,
    pub erase: CellSet,
    pub draw: CellSet,
}

impl Change {
    /// `world` is the one that holds after the change.
    pub fn apply(&self, tree: &mut Tree, world: World, budget: &Budget) -> Result<()> {
        match self {
            Self::Cells(cells) => *tree = Tree::compact_copy(&**cells, budget)?,
            Self::Edit(Edit { clear, erase, draw }) => {
                clear.map_or(Ok(()), |area| tree.clear(area))?;
                tree.paint(erase, false)?;
                tree.paint(draw, true)?;
            }
            Self::Surroundings => {
                let both = world.rect().zip(tree.bounds());
                if let Some((area, bounds)) = both.filter(|(area, bounds)| !area.encloses(*bounds)) {
                    let offset = area.size().half() - bounds.size().half() - bounds.corner();
                    *tree = Tree::copy(&clip(tree, offset, world, budget)?.0, Cell::ORIGIN, budget)?;
                }
            }
        }
        Ok(())
    }
}

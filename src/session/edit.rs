//! Changes to the cells, the rule or the world of one moment.

use super::timeline::Moment;
use crate::{
    answer::listed_cells,
    budget::{Budget, SizeLimits},
    error::Result,
    life::{Cell, CellSet, Rect, State},
    quadtree::Tree,
    request::{self, CellList, Options},
    run::clip,
};

/// Clears a rectangle, then erases, then draws.
pub struct Edit {
    pub clear: Option<Rect>,
    pub erase: Option<CellList>,
    pub draw: Vec<CellList>,
}

impl Edit {
    pub fn apply(self, moment: &mut Moment, limits: &SizeLimits, budget: &Budget) -> Result<()> {
        if self.clear.is_some() {
            let cleared = listed_cells(&moment.cells, self.clear, limits, budget)?;
            moment.cells.paint(&cleared, false)?;
        }
        let (erased, drawn) =
            (self.erase.into_iter().zip([false]), self.draw.into_iter().zip(std::iter::repeat(true)));
        for (CellList(cells), alive) in erased.chain(drawn) {
            let inside = cells.cells().filter_map(|cell| moment.world.locate(cell));
            moment.cells.paint(&CellSet::from_cells(inside, budget)?, alive)?;
        }
        Ok(())
    }
}

/// Changes the rule or the world, and returns the warnings. Cells outside a new world are moved to its middle.
pub fn configure(moment: &mut Moment, options: &Options, budget: &Budget) -> Result<Vec<String>> {
    let mut implied = moment.world;
    if let Some(spec) = &options.rule {
        (moment.rule, implied) = (spec.rule.clone(), spec.world.unwrap_or(implied));
    }
    (moment.world, _) = request::world(options, Some(implied))?;
    let both = moment.world.rect().zip(moment.cells.bounds());
    let Some((area, bounds)) = both.filter(|(area, bounds)| !area.encloses(*bounds)) else {
        return Ok(Vec::new());
    };
    let offset = area.size().half() - bounds.size().half() - bounds.corner();
    let (inside, warning) = clip(&moment.cells, offset, moment.world, budget)?;
    moment.cells = Tree::copy(&inside, Cell::ORIGIN, budget)?;
    Ok(Vec::from_iter(warning))
}

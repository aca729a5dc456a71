//! A pattern in its world, under its rule.

use std::sync::Arc;

use super::pattern::{Pattern, Placement};
use crate::{
    budget::Budget,
    engine::EngineKind,
    error::{Code, Error, Result},
    format::About,
    life::{Cell, CellSet, CellSetBuilder, Rect, Rule, State, World},
    text::grouped,
};

/// What a run starts from. Clones share the cells, which lie inside the world.
#[derive(Clone)]
pub struct Seed {
    pub cells: Arc<dyn State>,
    pub rule: Rule,
    pub world: World,
    /// The number of its generation. A run counts from 0 all the same.
    pub generation: u64,
    pub engine: EngineKind,
}

impl Seed {
    /// Puts a pattern in a world, under its own rule unless one is given. Also gives the warnings.
    pub fn new(
        pattern: Pattern,
        rule: Option<Rule>,
        world: World,
        budget: &Budget,
    ) -> Result<(Self, Vec<String>)> {
        let Pattern { cells, mut about, placement } = pattern;
        let cells = place(cells, placement, world, &mut about, budget)?;
        let rule = rule.or(about.rule).unwrap_or(Rule::LIFE);
        Ok((
            Self { cells, rule, world, generation: about.generation, engine: EngineKind::Auto },
            about.warnings,
        ))
    }

    /// For this long, not even light from the seed can pass the coordinate limit.
    pub fn safe_generations(&self) -> u64 {
        let bounds = self.cells.bounds().filter(|_| self.world == World::PLANE);
        bounds.map_or(u64::MAX, |bounds| bounds.margin_in(Rect::ALLOWED) as u64)
    }
}

fn copy(cells: &dyn State, within: Rect, offset: Cell, budget: &Budget) -> Result<CellSet> {
    if cells.bounds().is_some_and(|bounds| within.encloses(bounds)) {
        CellSet::check_room(cells, budget)?;
    }
    CellSet::copy(cells, within, offset, budget)
}

fn place(
    cells: Arc<dyn State>,
    placement: Placement,
    world: World,
    about: &mut About,
    budget: &Budget,
) -> Result<Arc<dyn State>> {
    let (Some(area), Some(bounds)) = (world.rect(), cells.bounds()) else { return Ok(cells) };
    let outside = |detail: String| Error::new(Code::OutsideWorld, detail);
    match placement {
        Placement::AsGiven if area.encloses(bounds) => Ok(cells),
        Placement::AsGiven => {
            let mut builder = CellSetBuilder::new(budget);
            for cell in CellSet::of(&*cells, budget)?.cells() {
                let error =
                    || outside(format!("the cell {cell} is outside the {world}, which starts at (0,0)"));
                builder.add_cell(world.locate(cell).ok_or_else(error)?)?;
            }
            Ok(Arc::new(builder.finish()?))
        }
        Placement::Centered => {
            let frame = about.frame.filter(|frame| frame.encloses(bounds) && area.size().holds(frame.size()));
            let frame = frame.unwrap_or(bounds);
            if !area.size().holds(frame.size()) {
                return Err(outside(format!(
                    "the seed is {} cells, and does not fit in the {world}",
                    frame.size()
                )));
            }
            match area.size().half() - frame.size().half() - frame.corner() {
                Cell::ORIGIN => Ok(cells),
                offset => Ok(Arc::new(copy(&*cells, Rect::EVERYWHERE, offset, budget)?)),
            }
        }
        Placement::AsGolly => {
            let (inside, warning) = clip(&*cells, world.golly_origin(), world, budget)?;
            about.warnings.extend(warning);
            Ok(Arc::new(inside))
        }
    }
}

/// The cells that lie in a world once they are moved by `offset`, and a warning if that is not all of them.
pub fn clip(
    cells: &dyn State,
    offset: Cell,
    world: World,
    budget: &Budget,
) -> Result<(CellSet, Option<String>)> {
    let inside =
        copy(cells, world.rect().map_or(Rect::EVERYWHERE, |area| area.moved(-offset)), offset, budget)?;
    let warning = clipping_warning(cells.population() - inside.population(), world);
    Ok((inside, warning))
}

pub fn clipping_warning(clipped: u128, world: World) -> Option<String> {
    (clipped > 0).then(|| format!("live cells outside the {world} were clipped: {}", grouped(clipped)))
}

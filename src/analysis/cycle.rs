//! States that repeat as a whole, perhaps in another place.

use super::{
    Fate, Kind,
    history::History,
    lab::{Lab, Outcome, Run},
    search::Finding,
    survey::Survey,
};
use crate::life::{Cell, Outline, Rect, Size, World};

pub struct Snapshot {
    pub generation: u64,
    population: u64,
    size: Option<Size>,
    outline: Outline,
}

impl Snapshot {
    pub fn of(run: &Run, generation: u64, lab: &Lab) -> Outcome<Self> {
        lab.spend(run.population.into())?;
        let outline = Outline::of(run.state(), lab.world, lab.budget)?;
        Ok(Self { generation, population: run.population, size: size(run, lab.world), outline })
    }

    /// How far the cells have moved, if the run has come back to them.
    pub fn drift_to(&self, run: &Run, lab: &Lab) -> Outcome<Option<Cell>> {
        if run.population != self.population || size(run, lab.world) != self.size {
            return Ok(None);
        }
        lab.spend(run.population.into())?;
        Ok(drift(&self.outline, &Outline::of(run.state(), lab.world, lab.budget)?, lab.world))
    }
}

/// The size of the bounds, where moving does not change it.
fn size(run: &Run, world: World) -> Option<Size> {
    if matches!(world, World::Torus(_)) { None } else { run.state().bounds().map(Rect::size) }
}

/// The shortest move from one outline to the other, if they match and the world lets it go on forever.
pub fn drift(before: &Outline, after: &Outline, world: World) -> Option<Cell> {
    let offset = (before.shape == after.shape).then(|| after.corner - before.corner)?;
    let shortest = |step: i64, side: i64| (step + side / 2).rem_euclid(side) - side / 2;
    match world {
        World::Plane => Some(offset),
        World::Torus(size) => {
            Some(Cell::new(shortest(offset.x, size.width), shortest(offset.y, size.height)))
        }
        World::Box(_) => (offset == Cell::ORIGIN).then_some(offset),
    }
}

/// Finds where a proven cycle begins, and whether it is one object or ash.
pub fn settle(lab: &Lab, history: &History, period: u64, displacement: Cell) -> Outcome<Finding> {
    let mut settles_at = history.steady_since(period);
    let mut run = lab.replay(settles_at)?;
    let mut ahead = lab.start(run.state())?;
    ahead.advance(period)?;
    while lab.list(&lab.world.wrapped(run.state(), displacement, lab.budget)?)?.cells
        != lab.list(ahead.state())?.cells
    {
        run.advance(1)?;
        ahead.advance(1)?;
        settles_at += 1;
    }

    let moves = displacement != Cell::ORIGIN;
    let mut core = run.state().bounds();
    for _ in 1..if moves { 1 } else { period } {
        ahead.advance(1)?;
        core = core.into_iter().chain(ahead.state().bounds()).reduce(Rect::union);
    }
    let kind = match period {
        _ if moves => Kind::Spaceship,
        1 => Kind::StillLife,
        _ => Kind::Oscillator,
    };
    let fate = Fate { kind, settles_at, period, displacement, core };
    if settles_at > 0 {
        let objects = Survey::of(lab, &lab.list(run.state())?.cells, period, period)?;
        // A part that does not repeat by itself trades cells with others, as a gun does with its eater.
        if objects.parts.len() > 1 && objects.parts.iter().all(|part| part.motion.is_some()) {
            return Ok(super::ash::finding(lab, objects, settles_at));
        }
    }
    Ok(fate.into())
}

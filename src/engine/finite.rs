//! Reaches far generations in a finite world, with any engine inside.
//!
//! Every finite world ends in a cycle, on a torus perhaps one that moves. Brent's method finds it: a snapshot
//! is kept, compared cell by cell at intervals, and renewed each time the wait has doubled. Until then, a
//! pattern with much room around it cannot tell the world from the plane, where HashLife can take it far.

use std::time::Duration;

use super::{Engine, EngineKind, Recipe};
use crate::life::{Budget, Cell, Code, Outline, Result, State, World};

/// A multiple of the common periods, and of the two passes in which tiles fall asleep.
const FIRST_INTERVAL: u64 = 96;
/// The least room that is worth moving to the plane and back.
const LEAST_LEAP: u64 = 1 << 14;

#[derive(Clone, Copy)]
struct Cycle {
    period: u64,
    drift: Cell,
}

struct Snapshot {
    outline: Outline,
    population: u128,
    age: u64,
}

pub struct Finite {
    engine: Box<dyn Engine>,
    recipe: Recipe,
    /// While this is not zero, the engine is one for the plane, and may go this far.
    clearance: u64,
    cycle: Option<Cycle>,
    snapshot: Option<Snapshot>,
    /// The generations until the snapshot is renewed, and between comparisons.
    patience: u64,
    interval: u64,
    since_comparison: u64,
    /// The time spent on running, and on looking for the cycle.
    running: Duration,
    looking: Duration,
    budget: Budget,
}

/// The generations before even light from a state can reach an edge, or zero if they are too few to matter.
fn clearance(state: &dyn State, recipe: Recipe) -> u64 {
    let margin =
        state.bounds().zip(recipe.world.rect()).map(|(bounds, world)| bounds.margin_in(world) as u64);
    margin.filter(|&margin| margin >= LEAST_LEAP && recipe.kind == EngineKind::Auto).unwrap_or(0)
}

impl Finite {
    pub fn new(seed: &dyn State, recipe: Recipe, budget: &Budget) -> Result<Self> {
        let clearance = clearance(seed, recipe);
        let world = if clearance > 0 { World::Plane } else { recipe.world };
        Ok(Self {
            engine: Recipe { world, ..recipe }.plain_engine(seed, budget)?,
            recipe,
            clearance,
            cycle: None,
            snapshot: None,
            patience: FIRST_INTERVAL,
            interval: FIRST_INTERVAL,
            since_comparison: 0,
            running: Duration::ZERO,
            looking: Duration::ZERO,
            budget: budget.clone(),
        })
    }

    fn outline(&self) -> Result<Outline> {
        Outline::of(self.engine.state(), self.recipe.world, &self.budget)
    }

    fn restart(&mut self, cells: &dyn State, offset: Cell) -> Result<()> {
        let placed = self.recipe.world.wrapped(cells, offset, &self.budget)?;
        self.engine = self.recipe.plain_engine(&placed, &self.budget)?;
        Ok(())
    }

    /// Goes as far as the edges are out of reach, up to `generations`, and says how far that was.
    fn advance_on_plane(&mut self, generations: u64) -> Result<u64> {
        let leap = generations.min(self.clearance);
        self.engine.advance(leap)?;
        self.clearance -= leap;
        if self.clearance == 0 {
            self.clearance = clearance(self.engine.state(), self.recipe);
        }
        if self.clearance == 0 {
            self.engine = self.recipe.plain_engine(self.engine.state(), &self.budget)?;
        }
        Ok(leap)
    }

    /// Skips all whole periods in `generations`, and says how many generations that was.
    fn skip(&mut self, Cycle { period, drift }: Cycle, generations: u64) -> Result<u64> {
        let periods = generations / period;
        if let Some(size) = self.recipe.world.size().filter(|_| periods > 0 && drift != Cell::ORIGIN) {
            let along =
                |step: i64, side: i64| (i128::from(step) * i128::from(periods) % i128::from(side)) as i64;
            let Outline { shape, corner, .. } = self.outline()?;
            self.restart(
                &shape,
                corner + Cell::new(along(drift.x, size.width), along(drift.y, size.height)),
            )?;
        }
        self.budget.count_generations(periods * period);
        Ok(periods * period)
    }

    /// Compares the state with the snapshot, and may leap ahead by up to `generations`. Says how far.
    fn look(&mut self, generations: u64) -> Result<u64> {
        let population = self.engine.state().population();
        if let Some(Snapshot { outline: then, age, .. }) =
            self.snapshot.as_ref().filter(|then| then.population == population)
        {
            let now = self.outline()?;
            let drift = now.corner - then.corner;
            if now.shape == then.shape
                && (drift == Cell::ORIGIN || matches!(self.recipe.world, World::Torus(_)))
            {
                (self.cycle, self.snapshot) = (Some(Cycle { period: *age, drift }), None);
                return Ok(0);
            }
        }
        if self.snapshot.as_ref().is_some_and(|snapshot| snapshot.age < self.patience) {
            return Ok(0);
        }

        let had_snapshot = self.snapshot.take().is_some();
        let outline = self.outline()?;
        let leap = outline.room.min(generations);
        if had_snapshot && leap >= LEAST_LEAP && self.recipe.kind == EngineKind::Auto {
            let mut plane = Recipe { world: World::Plane, horizon: leap, ..self.recipe }
                .start(&outline.shape, &self.budget)?;
            plane.advance(leap)?;
            self.restart(plane.state(), outline.corner)?;
            self.patience = FIRST_INTERVAL;
            return Ok(leap);
        }
        self.patience *= 2;
        self.snapshot = Some(Snapshot { outline, population, age: 0 });
        Ok(0)
    }
}

impl Engine for Finite {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        while generations > 0 && self.clearance > 0 {
            generations -= self.advance_on_plane(generations)?;
        }
        while generations > 0 {
            let started = self.budget.spent();
            if let Some(cycle) = self.cycle {
                generations -= self.skip(cycle, generations)?;
                return self.engine.advance(generations);
            }
            let step = generations.min(self.interval);
            self.engine.advance(step)?;
            generations -= step;
            self.since_comparison += step;
            self.snapshot.iter_mut().for_each(|snapshot| snapshot.age += step);
            let ran = self.budget.spent();
            self.running += ran.saturating_sub(started);

            // Near the end of an advance there is too little to gain.
            if self.since_comparison >= self.interval && generations >= 8 * self.interval {
                self.since_comparison = 0;
                match self.look(generations) {
                    Ok(0) => self.looking += self.budget.spent().saturating_sub(ran),
                    Ok(leap) => generations -= leap,
                    // Without room for a snapshot the run can still go on, unless its end is out of reach anyway.
                    Err(error) if error.code() == Code::MemoryLimit && generations < 1 << 32 => {
                        self.interval *= 4
                    }
                    Err(error) => return Err(error),
                }
                if self.looking > self.running / 16 + Duration::from_millis(1) {
                    (self.interval, self.looking, self.running) =
                        (2 * self.interval, Duration::ZERO, Duration::ZERO);
                }
            }
        }
        Ok(())
    }

    fn state(&self) -> &dyn State {
        self.engine.state()
    }

    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }
}

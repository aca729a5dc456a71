//! What every step of an analysis shares: the seed, its physics, and the effort that is left.

use crate::{
    budget::{Budget, Reservation},
    engine::{self, Engine, EngineKind, Recipe},
    error::{Error, Result},
    life::{Cell, CellSet, Lifelike, Rule, State, World},
};

/// Why an analysis stops early.
pub enum Halt {
    OutOfEffort,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Outcome<T> = Result<T, Halt>;

pub struct Context<'a> {
    pub seed: &'a dyn State,
    pub rule: &'a Rule,
    pub world: World,
    pub budget: &'a Budget,
    classic: Option<&'a Lifelike>,
    effort: std::cell::Cell<u64>,
}

impl<'a> Context<'a> {
    pub fn new(seed: &'a dyn State, rule: &'a Rule, world: World, effort: u64, budget: &'a Budget) -> Self {
        let classic = rule.classic().filter(|_| world.is_plain());
        Self { seed, rule, world, budget, classic, effort: effort.into() }
    }

    /// The rule, if objects can be told apart and named under it. Otherwise only cycles are sought.
    pub fn classic(&self) -> Option<&'a Lifelike> {
        self.classic
    }

    /// Only for a classic rule.
    pub fn lives(&self, case: u16) -> bool {
        self.classic.is_some_and(|rule| rule.lives(case))
    }

    pub fn spend(&self, work: u128) -> Outcome<()> {
        let left = u64::try_from(work).ok().and_then(|work| self.effort.get().checked_sub(work));
        self.effort.set(left.ok_or(Halt::OutOfEffort)?);
        Ok(self.budget.check()?)
    }

    pub fn start(&self, state: &dyn State) -> Outcome<MeteredRun<'_>> {
        // Tiles suit single steps best, but only `auto` copes with a large scattered seed.
        const FEW_CELLS: u128 = 10_000;
        let population = state.population();
        self.spend(population)?;
        let kind = if population <= FEW_CELLS { EngineKind::Tiles } else { EngineKind::Auto };
        let recipe = Recipe { kind, rule: self.rule.clone(), world: self.world, horizon: 1 };
        Ok(MeteredRun {
            engine: engine::start(recipe, state, self.budget)?,
            population: population as u64,
            context: self,
        })
    }

    /// The seed, some generations on.
    pub fn replay(&self, generations: u64) -> Outcome<MeteredRun<'_>> {
        let mut run = self.start(self.seed)?;
        run.advance(generations)?;
        Ok(run)
    }

    pub fn list(&self, state: &dyn State) -> Outcome<Listing> {
        self.spend(state.population())?;
        let (mut cells, mut memory) = (Vec::new(), self.budget.reservation());
        memory.make_room(&mut cells, usize::try_from(state.population()).unwrap_or(usize::MAX))?;
        cells.extend(CellSet::of(state, self.budget)?.cells());
        Ok(Listing { cells, _memory: memory })
    }

    /// With states and background.
    pub fn snapshot(&self, state: &dyn State) -> Outcome<CellSet> {
        self.spend(state.population())?;
        Ok(CellSet::of(state, self.budget)?)
    }

    pub fn cell_set(&self, cells: &[Cell]) -> Result<CellSet> {
        CellSet::from_cells(cells.iter().copied(), self.budget)
    }
}

/// Live cells in reading order.
pub struct Listing {
    pub cells: Vec<Cell>,
    _memory: Reservation,
}

/// An engine whose work counts against the effort.
pub struct MeteredRun<'a> {
    engine: Box<dyn Engine>,
    pub population: u64,
    context: &'a Context<'a>,
}

impl MeteredRun<'_> {
    pub fn state(&self) -> &dyn State {
        self.engine.state()
    }

    pub fn advance(&mut self, mut generations: u64) -> Outcome<()> {
        /// An engine takes this many generations for about the price of one.
        const PASS: u64 = 8;
        const LONGEST_STRIDE: u64 = 64;
        /// What a pass costs however few the cells, counted in cells.
        const OVERHEAD: u128 = 32;
        while generations > 0 {
            let stride = if generations < PASS { 1 } else { (generations / PASS * PASS).min(LONGEST_STRIDE) };
            self.context
                .spend((u128::from(self.population) + OVERHEAD) * u128::from(stride.div_ceil(PASS)))?;
            self.engine.advance(stride)?;
            self.population = self.engine.state().population() as u64;
            generations -= stride;
        }
        Ok(())
    }
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b).max(1)).saturating_mul(b)
}

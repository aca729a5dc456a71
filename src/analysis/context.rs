//! What every step of an analysis shares: the seed, its physics, and the effort that is left.

use crate::{
    budget::{Budget, Reservation},
    engine::{self, Engine, EngineKind, Recipe, Scout},
    error::{Error, Result},
    life::{Cell, CellSet, Lifelike, Rule, State, World},
};

/// Tiles of bits take this many generations for about the price of one.
const PASS: u64 = 8;
/// Effort is counted in units of about 4 ns. A stride costs this much at least, and this for each tile that is awake.
const OVERHEAD: u128 = 32;
const COST_OF_TILE: u128 = 16;
/// And this for eight cells: where the tiles are counted too, where they are not, and under any other rule.
const COST_ON_TILES: u128 = 1;
const COST_OF_BIT: u128 = 8;
const COST_OF_BYTE: u128 = 32;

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

pub fn classic(rule: &Rule, world: World) -> Option<&Lifelike> {
    rule.classic().filter(|_| world.is_plain())
}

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
        Self { seed, rule, world, budget, classic: classic(rule, world), effort: effort.into() }
    }

    /// The rule, if objects can be told apart and named under it. Otherwise only cycles are sought.
    pub fn classic(&self) -> Option<&'a Lifelike> {
        self.classic
    }

    /// Only for a classic rule.
    pub fn lives(&self, case: u16) -> bool {
        self.classic.is_some_and(|rule| rule.lives(case))
    }

    /// The generations between two looks at a run.
    pub fn stride(&self) -> u64 {
        if self.classic.is_some() { PASS } else { 1 }
    }

    pub fn spend(&self, work: u128) -> Outcome<()> {
        let left = u64::try_from(work).ok().and_then(|work| self.effort.get().checked_sub(work));
        self.effort.set(left.ok_or(Halt::OutOfEffort)?);
        Ok(self.budget.check()?)
    }

    pub fn effort_left(&self) -> u64 {
        self.effort.get()
    }

    /// Gives some work an allowance of its own. None if that runs out.
    pub fn within<T>(&self, allowance: u64, work: impl FnOnce() -> Outcome<Option<T>>) -> Outcome<Option<T>> {
        let set_aside = self.effort.get().saturating_sub(allowance);
        self.effort.set(self.effort.get() - set_aside);
        let outcome = work();
        self.effort.set(self.effort.get() + set_aside);
        match outcome {
            Err(Halt::OutOfEffort) => Ok(None),
            outcome => outcome,
        }
    }

    pub fn start(&self, state: &dyn State) -> Outcome<MeteredRun<'_>> {
        // Tiles suit short runs best, but only `auto` copes with a large scattered seed.
        const FEW_CELLS: u128 = 10_000;
        let kind = if state.population() <= FEW_CELLS { EngineKind::Tiles } else { EngineKind::Auto };
        self.start_on(kind, state, 1)
    }

    /// `horizon` is how many generations are expected.
    pub fn start_on(&self, kind: EngineKind, state: &dyn State, horizon: u64) -> Outcome<MeteredRun<'_>> {
        let population = state.population();
        self.spend(population)?;
        let recipe = Recipe { kind, rule: self.rule.clone(), world: self.world, horizon };
        Ok(MeteredRun {
            engine: engine::start(recipe, state, self.budget)?,
            population: population as u64,
            effort: 0,
            context: self,
        })
    }

    /// A scout whose squares count against the effort.
    pub fn scout(&self, state: &dyn State) -> Outcome<MeteredScout<'_>> {
        Ok(MeteredScout { scout: Scout::new(state, self.rule, self.budget)?, context: self })
    }

    /// A state, some generations on.
    pub fn advanced(&self, state: &dyn State, generations: u64) -> Outcome<MeteredRun<'_>> {
        let mut run = self.start(state)?;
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
    /// What its generations have cost so far.
    pub effort: u128,
    context: &'a Context<'a>,
}

impl MeteredRun<'_> {
    pub fn state(&self) -> &dyn State {
        self.engine.state()
    }

    pub fn advance(&mut self, mut generations: u64) -> Outcome<()> {
        /// The population is counted again after this many generations.
        const LONGEST_STEP: u64 = 64;
        while generations > 0 {
            let step =
                if generations < PASS { generations } else { (generations / PASS * PASS).min(LONGEST_STEP) };
            let (strides, tiles_before) =
                (step.div_ceil(self.context.stride()), self.engine.tiles_computed());
            let cost_of_cell = match (tiles_before, self.context.classic) {
                (Some(_), _) => COST_ON_TILES,
                (None, Some(_)) => COST_OF_BIT,
                (None, None) => COST_OF_BYTE,
            };
            self.charge((u128::from(self.population) * cost_of_cell / 8 + OVERHEAD) * u128::from(strides))?;
            self.engine.advance(step)?;
            let tiles =
                self.engine.tiles_computed().zip(tiles_before).map_or(0, |(now, before)| now - before);
            self.charge(COST_OF_TILE * u128::from(tiles))?;
            self.population = self.engine.state().population() as u64;
            generations -= step;
        }
        Ok(())
    }

    fn charge(&mut self, work: u128) -> Outcome<()> {
        self.effort += work;
        self.context.spend(work)
    }
}

pub struct MeteredScout<'a> {
    scout: Scout,
    context: &'a Context<'a>,
}

impl MeteredScout<'_> {
    pub fn advance(&mut self, generations: u64) -> Outcome<&dyn State> {
        const COST_OF_SQUARE: u64 = 100;
        let Context { effort, .. } = self.context;
        let squares = self.scout.advance(generations, effort.get() / COST_OF_SQUARE)?;
        effort.set(squares.map_or(0, |squares| effort.get().saturating_sub(COST_OF_SQUARE * squares)));
        squares.map(|_| self.scout.state()).ok_or(Halt::OutOfEffort)
    }
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub fn lcm(a: u64, b: u64) -> u64 {
    (a / gcd(a, b).max(1)).saturating_mul(b)
}

/// In ascending order.
pub fn divisors(number: u64) -> impl Iterator<Item = u64> {
    let small = (1..=number.isqrt()).filter(move |&divisor| number.is_multiple_of(divisor));
    let large = small.clone().rev().map(move |divisor| number / divisor);
    small.chain(large.filter(move |&divisor| divisor > number.isqrt()))
}

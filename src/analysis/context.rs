//! What every step of an analysis shares: the seed, its rule and world, and the effort that is left.
//!
//! Effort counts the pattern's own cells and generations, weighted so that one unit takes roughly 4 ns. It never counts
//! what an engine or a cache did. So an analysis stops at the same point on every machine and with any amount of memory.

use crate::{
    budget::{Budget, Reservation},
    engine::{EngineConfig, EngineKind},
    error::{Error, Result},
    life::{Cell, CellSet, Rule, State, Universe, World},
    quadtree::Tree,
    run::Run,
};

/// Tiles of bits compute this many generations for about the price of one, so this is the usual stride.
const PASS: u64 = 8;
/// The fixed effort for one stride, however few cells there are.
const COST_OF_STRIDE: u128 = 32;
/// The effort for eight cells in one stride, if they grew from a small seed on the plane. Such a pattern is mostly
/// settled ash or dense, and both are cheap.
const COST_FROM_SMALL_SEED: u128 = 2;
/// The effort for eight cells in one stride, for any other pattern under a two-state rule.
const COST_OF_BITS: u128 = 8;
/// The effort for eight cells in one stride, under a Generations rule.
const COST_OF_GENERATIONS: u128 = 24;
/// The effort for eight cells in one generation, under all remaining rules.
const COST_OF_BYTES: u128 = 32;
/// A seed with at most this many cells is small.
const FEW_CELLS: u128 = 10_000;

/// Why an analysis stops early.
pub enum Stop {
    OutOfEffort,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of work that costs effort.
pub type Metered<T> = Result<T, Stop>;

pub struct Context<'a> {
    pub seed: &'a dyn State,
    pub rule: &'a Rule,
    pub world: World,
    pub budget: &'a Budget,
    /// Whether a state can be split into objects. If not, the analysis looks only for cycles.
    pub has_objects: bool,
    /// Ash that is proven before this generation reports the generation of the proof, which saves a second run.
    pub shortest_exact_lifespan: u64,
    effort: std::cell::Cell<u64>,
}

impl<'a> Context<'a> {
    pub fn new(seed: &'a dyn State, rule: &'a Rule, world: World, effort: u64, budget: &'a Budget) -> Self {
        let has_objects = Universe { rule, world }.has_objects();
        Self { seed, rule, world, budget, has_objects, shortest_exact_lifespan: 0, effort: effort.into() }
    }

    /// Whether the seed is a tree, as that of a macrocell file is, with more than so many cells.
    pub fn is_tree_of_over(&self, cells: u128) -> bool {
        Tree::downcast(self.seed).is_some_and(|tree| tree.population() > cells)
    }

    /// Two cells that are further apart than this have no neighbor in common.
    pub fn reach(&self) -> i64 {
        2 * self.rule.range()
    }

    /// How many times as large as 3x3 cells the rule's neighborhood is.
    pub fn neighborhood_size(&self) -> u128 {
        (self.reach() as u128 + 1).pow(2) / 9
    }

    /// A measure of the work of splitting cells into objects: their number times the span, under a rule of range 1.
    pub fn size_of_separation(&self, cells: u128, span: u64) -> u128 {
        cells.saturating_mul(u128::from(span) * self.neighborhood_size())
    }

    /// The generations between two samples of the population.
    pub fn stride(&self) -> u64 {
        if self.has_objects { PASS } else { 1 }
    }

    /// Takes `work` from the effort that is left, and polls the budget.
    pub fn spend(&self, work: u128) -> Metered<()> {
        let left = u64::try_from(work).ok().and_then(|work| self.effort.get().checked_sub(work));
        self.effort.set(left.ok_or(Stop::OutOfEffort)?);
        Ok(self.budget.check()?)
    }

    pub fn effort_left(&self) -> u64 {
        self.effort.get()
    }

    /// Runs `work` with at most `allowance` of the effort. If that runs out, the result is None and the analysis goes
    /// on.
    pub fn within<T>(&self, allowance: u64, work: impl FnOnce() -> Metered<Option<T>>) -> Metered<Option<T>> {
        let set_aside = self.effort.get().saturating_sub(allowance);
        self.effort.set(self.effort.get() - set_aside);
        let outcome = work();
        self.effort.set(self.effort.get() + set_aside);
        match outcome {
            Err(Stop::OutOfEffort) => Ok(None),
            outcome => outcome,
        }
    }

    pub fn start(&self, state: &dyn State) -> Metered<MeteredRun<'_>> {
        // Tiles suit short runs best, but only `auto` copes with a large scattered seed.
        let kind = if state.population() <= FEW_CELLS { EngineKind::Tiles } else { EngineKind::Auto };
        self.start_on(kind, state, 1)
    }

    /// Starts a run on a given engine. `horizon` is how many generations it is expected to last.
    pub fn start_on(&self, kind: EngineKind, state: &dyn State, horizon: u64) -> Metered<MeteredRun<'_>> {
        let population = state.population();
        self.spend(population)?;
        let config = EngineConfig { kind, rule: self.rule.clone(), world: self.world, horizon };
        let cost_of_cells =
            match (Universe { rule: self.rule, world: self.world }).bit_rule().filter(|_| self.has_objects) {
                Some(rule) if rule.states > 2 => COST_OF_GENERATIONS,
                Some(_) if self.world == World::PLANE && population <= FEW_CELLS => COST_FROM_SMALL_SEED,
                Some(_) => COST_OF_BITS,
                None => COST_OF_BYTES * u128::from(self.stride()),
            };
        Ok(MeteredRun {
            run: Run::of_state(state, config, self.budget)?,
            population: population as u64,
            effort: 0,
            cost_of_cells,
            context: self,
        })
    }

    /// Starts a run from a state, and advances it.
    pub fn advanced(&self, state: &dyn State, generations: u64) -> Metered<MeteredRun<'_>> {
        let mut run = self.start(state)?;
        run.advance(generations)?;
        Ok(run)
    }

    pub fn list(&self, state: &dyn State) -> Metered<SortedCells> {
        self.spend(state.population())?;
        let (mut cells, mut memory) = (Vec::new(), self.budget.reservation());
        memory.make_room(&mut cells, usize::try_from(state.population()).unwrap_or(usize::MAX))?;
        cells.extend(CellSet::of(state, self.budget)?.states());
        Ok(SortedCells { cells, _memory: memory })
    }

    /// Copies a state, with the states of its cells and its background.
    pub fn snapshot(&self, state: &dyn State) -> Metered<CellSet> {
        self.spend(state.population())?;
        Ok(CellSet::of(state, self.budget)?)
    }

    pub fn cell_set(&self, cells: &[(Cell, u8)]) -> Result<CellSet> {
        CellSet::from_states(cells.iter().copied(), self.budget)
    }
}

/// Live cells in reading order, with their states.
pub struct SortedCells {
    pub cells: Vec<(Cell, u8)>,
    _memory: Reservation,
}

/// A run whose work counts against the effort.
pub struct MeteredRun<'a> {
    run: Run,
    pub population: u64,
    /// The effort that this run has cost so far.
    pub effort: u128,
    /// The effort for eight cells in one stride.
    cost_of_cells: u128,
    context: &'a Context<'a>,
}

impl MeteredRun<'_> {
    pub fn state(&self) -> &dyn State {
        self.run.state()
    }

    pub fn go_to(&mut self, generation: u64) -> Metered<()> {
        self.advance(generation - self.run.generation())
    }

    pub fn advance(&mut self, mut generations: u64) -> Metered<()> {
        /// The population is counted again after this many generations.
        const LONGEST_STEP: u64 = 64;
        while generations > 0 {
            let step =
                if generations < PASS { generations } else { (generations / PASS * PASS).min(LONGEST_STEP) };
            let strides = u128::from(step.div_ceil(self.context.stride()));
            let work = (u128::from(self.population) * self.cost_of_cells / 8 + COST_OF_STRIDE) * strides;
            self.effort += work;
            self.context.spend(work)?;
            self.population = self.run.advance(step)?.population() as u64;
            generations -= step;
        }
        Ok(())
    }
}

//! Chooses an engine by watching the clock, and hands the state over in mid-run.
//!
//! A direct engine (`tiles`, or `cells` for scattered seeds) has a cost per generation that is easy to
//! measure. HashLife's cannot be foreseen: it may be three times worse or a million times better. So HashLife
//! gets a stake, a small share of what the direct engine would need for the whole run. Every generation it
//! gains earns it what the direct engine would have spent, and it keeps the run until it is broke.

use std::time::Duration;

use super::{Cells, Engine, EngineKind, HashLife, Kernel, Tiles, tiles};
use crate::life::{Budget, Code, Rect, Result, Rule, State, Tree, World};

/// The shares of the time ahead and of the time behind that may be lost on trying HashLife.
const STAKE_OF_FUTURE: f64 = 0.04;
const STAKE_OF_PAST: f64 = 0.08;
/// How many times the direct engine's time HashLife loses on chaos. Its steps are sized to be affordable even so.
const WORST_SLOWDOWN: f64 = 2.0;
/// Rough seconds to move one live cell to another engine, and for tiles to advance a cell or a tile by one generation.
const HANDOVER_PER_CELL: f64 = 20e-9;
const TILES_PER_CELL: f64 = 0.1e-9;
const TILES_PER_TILE: f64 = 20e-9;
/// HashLife keeps a close race, since its memo pays off later and leaving would throw it away.
const TOLERANCE: f64 = 1.2;
/// A smaller stake would go on starting up.
const LEAST_STAKE: f64 = 1e-3;
/// Even the shortest step of HashLife through chaos takes as long as this many generations of tiles.
const LEAST_STAKE_IN_GENERATIONS: f64 = 128.0;
const FIRST_SLICE: u64 = 64;
const LONGEST_SLICE_SECONDS: f64 = 0.5;

enum Active {
    Direct {
        engine: Box<dyn Engine>,
        /// The cost is measured over slices that double in length.
        slice: Slice,
    },
    Hashed {
        engine: Box<HashLife>,
        /// The seconds it may still lose, and those it began with.
        credit: f64,
        stake: f64,
        /// Its last step took a fraction of the direct engine's time.
        is_far_ahead: bool,
    },
}

#[derive(Clone, Copy, Default)]
struct Slice {
    length: u64,
    done: u64,
    seconds: f64,
    /// The seconds per generation of the slice before, and the population at its end.
    previous_rate: Option<f64>,
    previous_population: f64,
}

/// The run so far and to come, in generations and seconds.
#[derive(Default)]
struct Ledger {
    ahead: u64,
    spent: f64,
    lost: f64,
    /// What a direct engine takes for one live cell and one generation.
    direct_rate_per_cell: f64,
    /// The generations and seconds of HashLife's latest turn.
    hashed: (u64, f64),
}

pub struct Auto {
    active: Active,
    ledger: Ledger,
    rule: Rule,
    world: World,
    budget: Budget,
}

impl Auto {
    /// `horizon` is how many generations are expected in all.
    pub fn new(seed: &dyn State, rule: Rule, world: World, horizon: u64, budget: &Budget) -> Result<Self> {
        let mut ledger = Ledger { ahead: horizon, ..Ledger::default() };
        let active = if let Some(tree) = seed.as_tree().filter(|_| world == World::Plane) {
            let rate = guess_direct_rate(tree)?;
            ledger.direct_rate_per_cell = rate / seed.population().max(1) as f64;
            Active::hashed(seed, &rule, STAKE_OF_FUTURE * rate * horizon as f64, budget)?
        } else if tiles::is_scattered(seed, budget)? {
            Active::direct(Cells::new(seed, rule, world, budget)?, 2)
        } else {
            Active::tiles(seed, &rule, world, budget)?
        };
        Ok(Self { active, ledger, rule, world, budget: budget.clone() })
    }

    /// Advances by up to `generations`, and says how far it went.
    fn advance_by_some(&mut self, generations: u64) -> Result<u64> {
        let started = self.budget.spent();
        let seconds_since = |budget: &Budget| budget.spent().saturating_sub(started).as_secs_f64();
        let done = match &mut self.active {
            Active::Direct { engine, slice } => {
                // A short advance is not cut, because tiles sleep best when all advances are alike.
                let done = generations
                    .min(slice.length.saturating_sub(slice.done).max(slice.length.min(FIRST_SLICE)));
                engine.advance(done)?;
                (slice.done, slice.seconds) =
                    (slice.done + done, slice.seconds + seconds_since(&self.budget));
                done
            }
            Active::Hashed { engine, credit, is_far_ahead, .. } => {
                let population = engine.state().population() as f64;
                let direct_rate = self.ledger.direct_rate_per_cell * population;
                let funds = credit.max(0.0) + HANDOVER_PER_CELL * population + LEAST_STAKE;
                // Few long steps cost less than many short ones.
                let risk = WORST_SLOWDOWN / if *is_far_ahead { 64.0 } else { 1.0 };
                let affordable = ((funds / (risk * direct_rate)) as u64).max(16);
                let step = if affordable >= generations { generations } else { 1 << affordable.ilog2() };
                let done = leap(engine, step, 2.0 * funds + direct_rate * step as f64, &self.budget)?;
                let population = population.max(engine.state().population() as f64);
                let (earned, spent) = (
                    self.ledger.direct_rate_per_cell * population * done as f64,
                    seconds_since(&self.budget),
                );
                self.ledger.hashed = (self.ledger.hashed.0 + done, self.ledger.hashed.1 + spent);
                (*credit, *is_far_ahead) = (*credit + TOLERANCE * earned - spent, earned > 3.0 * spent);
                done
            }
        };
        self.ledger.ahead = self.ledger.ahead.saturating_sub(done);
        self.ledger.spent += seconds_since(&self.budget);
        Ok(done)
    }

    fn reconsider(&mut self) -> Result<()> {
        let Self { active, ledger, rule, world, budget } = self;
        let successor = match active {
            Active::Direct { slice, .. } if slice.done < slice.length => return Ok(()),
            Active::Direct { engine, slice } => {
                let (rate, state) = (slice.seconds / slice.done as f64, engine.state());
                // While chaos dies down, the rate says little about the rest of the run.
                let population = state.population() as f64;
                let is_calming = population < 0.95 * slice.previous_population;
                // While a pattern grows, the rest of the run will cost several times what the rate says.
                let is_growing = population > 1.05 * slice.previous_population
                    && slice.previous_rate.is_some_and(|previous| rate > 1.15 * previous);
                let growth = if is_growing { 5.0 } else { 1.0 };
                let length =
                    slice.length.saturating_mul(if slice.seconds < LONGEST_SLICE_SECONDS { 2 } else { 1 });
                *slice = Slice {
                    length,
                    previous_rate: Some(rate),
                    previous_population: population,
                    ..Slice::default()
                };

                // A turn that HashLife lost only to an outdated rate is not held against it.
                let lost = if ledger.hashed.1 < rate * ledger.hashed.0 as f64 { 0.0 } else { ledger.lost };
                let stake = STAKE_OF_FUTURE * growth * rate * ledger.ahead as f64
                    + STAKE_OF_PAST * ledger.spent
                    - lost;
                let least_stake =
                    [4.0 * HANDOVER_PER_CELL * population, LEAST_STAKE_IN_GENERATIONS * rate, lost]
                        .into_iter()
                        .fold(LEAST_STAKE, f64::max);
                if engine.kind() == EngineKind::Cells && tiles::would_fit(state, budget) {
                    Active::tiles(state, rule, *world, budget)
                } else if *world == World::Plane
                    && !is_calming
                    && stake.min(rate * ledger.ahead as f64 / 4.0) > least_stake
                {
                    (ledger.direct_rate_per_cell, ledger.hashed) = (rate / population.max(1.0), (0, 0.0));
                    Active::hashed(state, rule, stake, budget)
                } else {
                    return Ok(());
                }
            }
            Active::Hashed { engine, credit, stake, .. } => {
                // Old winnings are no reason to stay once the pattern has changed.
                let population = engine.state().population() as f64;
                let future = ledger.direct_rate_per_cell * population * ledger.ahead as f64;
                *credit = credit.min(*stake + future);
                let debt = -*credit;
                if debt < HANDOVER_PER_CELL * population + LEAST_STAKE + STAKE_OF_FUTURE * future {
                    return Ok(());
                }
                ledger.lost += *stake + debt;
                // If tiles do not fit, this is how long until they are tried again.
                *credit = ledger.spent;
                Active::tiles(engine.state(), rule, *world, budget)
            }
        };
        match successor {
            Ok(successor) => *active = successor,
            Err(error) if matches!(error.code(), Code::MemoryLimit | Code::Busy) => {
                ledger.lost += ledger.spent
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Hands over to the other kind of engine now.
    #[cfg(test)]
    pub fn switch(&mut self) {
        self.active = match self.active {
            Active::Direct { .. } if self.world == World::Plane => {
                Active::hashed(self.state(), &self.rule, 1.0, &self.budget)
            }
            _ => Active::tiles(self.state(), &self.rule, self.world, &self.budget),
        }
        .unwrap();
    }

    fn engine(&self) -> &dyn Engine {
        match &self.active {
            Active::Direct { engine, .. } => &**engine,
            Active::Hashed { engine, .. } => &**engine,
        }
    }
}

/// Advances by `step` if that takes no more than some seconds. Otherwise the memo may hold most of a shorter step.
fn leap(engine: &mut HashLife, step: u64, seconds: f64, budget: &Budget) -> Result<u64> {
    let patience = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
    let part = |divisor: u64| (1 << (step / divisor).max(1).ilog2(), patience / 16);
    for (step, patience) in [(step, patience), part(2), part(8)] {
        let done = engine.advance_by_some(step, budget.spent().saturating_add(patience))?;
        if done > 0 {
            return Ok(done);
        }
    }
    Ok(0)
}

/// What tiles would take for a generation of a tree, which is not expanded to find out.
fn guess_direct_rate(tree: &Tree) -> Result<f64> {
    const LEVEL: u32 = 6;
    const MOST_CELLS_TO_WALK: u128 = 1 << 20;
    let mut tiles = 0.0;
    if tree.population() < MOST_CELLS_TO_WALK {
        let everywhere = Rect::new(-(1 << 61), -(1 << 61), 1 << 62, 1 << 62).moved(Tree::GRID_ORIGIN);
        tree.tally(everywhere, LEVEL, &mut |_, _| {
            tiles += 1.0;
            Ok(())
        })?;
    }
    Ok((TILES_PER_TILE * tiles).max(TILES_PER_CELL * tree.population() as f64))
}

impl Active {
    fn direct(engine: impl Engine + 'static, first_slice: u64) -> Self {
        let slice = Slice {
            length: first_slice,
            previous_population: engine.state().population() as f64,
            ..Slice::default()
        };
        Self::Direct { engine: Box::new(engine), slice }
    }

    fn tiles(state: &dyn State, rule: &Rule, world: World, budget: &Budget) -> Result<Self> {
        Ok(Self::direct(Tiles::new(state, Kernel::new(rule), world, budget)?, FIRST_SLICE))
    }

    fn hashed(state: &dyn State, rule: &Rule, stake: f64, budget: &Budget) -> Result<Self> {
        Ok(Self::Hashed {
            engine: Box::new(HashLife::new(state, Kernel::new(rule), budget)?),
            credit: stake,
            stake,
            is_far_ahead: false,
        })
    }
}

impl Engine for Auto {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        self.ledger.ahead = self.ledger.ahead.max(generations);
        while generations > 0 {
            self.reconsider()?;
            generations -= self.advance_by_some(generations)?;
        }
        Ok(())
    }

    fn state(&self) -> &dyn State {
        self.engine().state()
    }

    fn kind(&self) -> EngineKind {
        self.engine().kind()
    }
}

//! The `auto` engine, which times the other engines as they run and moves the state to whichever is faster.
//!
//! `tiles` and `cells` are *direct* engines: they work through the generations in order, so their *rate*, in seconds
//! per generation, predicts their cost. HashLife's cost cannot be predicted. It may be three times slower than tiles
//! or a million times faster, and the only way to find out is a *trial*: to let it run. Each trial has an
//! *allowance*, the seconds that HashLife may lose compared with tiles. The allowance is a share of the predicted
//! time of the run, which is small unless the seed is structured. So a failed trial costs little, and a successful
//! one simply never ends. One engine holds the state at a time, and a switch copies the state into a new engine.
//!
//! ```text
//!  the seed is:  scattered          anything else              structured
//!                    |                    |                         |
//!                    v                    v                         v
//!                +-------+     (1)    +-------+ ------(2)----> +----------+
//!                | cells | ---------> | tiles |                | HashLife |
//!                +-------+            +-------+ <-----(3)----- +----------+
//!                    |                                              ^
//!                    +---------------------(2)----------------------+
//! ```
//!
//! A seed is *scattered* if it would need many tiles with hardly a cell in each, and *structured* if it is repetitive
//! or sparse, as engineered patterns are. Only seeds that are large, widely spread or already a quadtree are tested for
//! structure. Before each step, `auto` asks whether to switch:
//!
//! 1. `cells` gives way to `tiles` as soon as tiles are sure to fit in memory.
//! 2. A direct engine is timed over *slices* of generations that double in length. A trial starts after a
//!    slice if the measured rate is reliable, the population is not falling, and the allowance is large enough
//!    to show anything. Time lost in earlier trials is taken off the allowance, so trials become rarer.
//! 3. During a trial HashLife has a *balance* of seconds, which starts at the allowance. Each step adds a little more
//!    than tiles would have taken, and subtracts what HashLife took. The trial ends when the balance is below zero by
//!    more than a margin, which is the cost of switching plus a small share of the time that tiles would still need.
//!
//! HashLife is used only for the rules and worlds that it supports. If the next engine does not fit in memory,
//! the present one carries on. All engines are exact, so timing never affects the result.
//!
//! | File | Job |
//! |---|---|
//! | `structured_seed.rs` | Recognizes the seeds that start on HashLife |
//! | `direct_runner.rs` | Times a direct engine, and decides when a trial starts |
//! | `hashlife_runner.rs` | Sizes HashLife's steps, keeps its balance, and decides when a trial ends |
//! | `tiles_estimate.rs` | Estimates the rate of tiles while HashLife is running |
//! | `timing.rs` | The clock, and the totals that outlive a switch |

mod direct_runner;
mod hashlife_runner;
mod structured_seed;
mod tiles_estimate;
mod timing;

use super::{
    interface::{Engine, EngineKind},
    tiles,
};
use crate::{
    budget::Budget,
    error::Result,
    life::{Rule, State, Universe, World},
    quadtree::Tree,
};
use direct_runner::{DirectRunner, FIRST_SLICE};
use hashlife_runner::HashLifeRunner;
use structured_seed::StructuredSeed;
use timing::{Clock, Timing};

/// On a chaotic pattern, even HashLife's shortest step takes as long as this many generations of tiles.
const MIN_HASHLIFE_STEP_COST: f64 = 128.0;
/// That cost is higher where tiles use SIMD and HashLife runs on bytes, because HashLife's leaves are too small to
/// fill the vectors.
const MIN_HASHLIFE_STEP_COST_WITH_SIMD: f64 = 5.0 * MIN_HASHLIFE_STEP_COST;
/// The first slice of `cells` is short, because most scattered cells die at once, and then tiles may fit.
const FIRST_SLICE_OF_CELLS: u64 = 2;

/// The engine that holds the state, with the measurements that decide when to replace it.
enum Runner {
    Direct(DirectRunner),
    HashLife(HashLifeRunner),
}

pub struct Auto {
    runner: Runner,
    timing: Timing,
    rule: Rule,
    world: World,
    budget: Budget,
}

impl Runner {
    fn tiles(state: &dyn State, universe: Universe, budget: &Budget) -> Result<Self> {
        Ok(Self::Direct(DirectRunner::new(universe.start_tiles(state, budget)?, FIRST_SLICE)))
    }

    fn hashlife(
        state: &dyn State,
        universe: Universe,
        direct_rate: f64,
        allowance: f64,
        budget: &Budget,
    ) -> Result<Self> {
        let engine = universe.start_hashlife(state, budget)?;
        Ok(Self::HashLife(HashLifeRunner::new(engine, direct_rate, allowance)))
    }
}

impl Auto {
    /// Chooses the first engine from the seed alone. `horizon` is how many generations are expected in all.
    pub fn new(seed: &dyn State, rule: &Rule, world: World, horizon: u64, budget: &Budget) -> Result<Self> {
        let universe = Universe { rule, world };
        // Testing for scattered cells visits every cell, and a tree may hold far too many for that.
        let may_stay_a_tree = universe.supports_hashlife() && Tree::downcast(seed).is_some();
        let runner = if rule.range() == 1 && !may_stay_a_tree && tiles::is_scattered(seed, budget)? {
            Runner::Direct(DirectRunner::new(universe.start_cells(seed, budget)?, FIRST_SLICE_OF_CELLS))
        } else if let Some(structured) = StructuredSeed::recognize(seed, universe, horizon, budget)? {
            Runner::HashLife(HashLifeRunner::for_seed(&structured, universe, horizon, budget)?)
        } else {
            Runner::tiles(seed, universe, budget)?
        };
        let timing = Timing {
            clock: Clock::new(budget),
            generations_left: horizon,
            min_hashlife_step_cost: match universe.has_fast_byte_stepper() {
                true => MIN_HASHLIFE_STEP_COST_WITH_SIMD,
                false => MIN_HASHLIFE_STEP_COST,
            },
            seconds_spent: 0.0,
            seconds_lost: 0.0,
            trial_generations: 0,
            trial_seconds: 0.0,
        };
        Ok(Self { runner, timing, rule: rule.clone(), world, budget: budget.clone() })
    }

    /// Starts another engine on a copy of the state, if it is time to switch.
    fn next_runner(&mut self) -> Result<Option<Runner>> {
        let Self { runner, timing, rule, world, budget } = self;
        let universe = Universe { rule, world: *world };
        match runner {
            Runner::Direct(direct) => {
                let Some(slice) = direct.finish_slice() else { return Ok(None) };
                let state = direct.engine.state();
                if direct.engine.kind() == EngineKind::Cells && universe.tiles_would_fit(state, budget) {
                    return Runner::tiles(state, universe, budget).map(Some);
                }
                let allowance = slice.trial_allowance(timing).filter(|_| universe.supports_hashlife());
                let Some(allowance) = allowance else { return Ok(None) };
                (timing.trial_generations, timing.trial_seconds) = (0, 0.0);
                Runner::hashlife(state, universe, slice.rate, allowance, budget).map(Some)
            }
            Runner::HashLife(hashlife) => {
                hashlife.update_tiles_estimate(universe, timing, budget)?;
                if !hashlife.end_trial_if_behind(timing) {
                    return Ok(None);
                }
                Runner::tiles(hashlife.engine.state(), universe, budget).map(Some)
            }
        }
    }

    /// Switches from a direct engine to HashLife or back, whatever the measurements say.
    #[cfg(test)]
    pub fn switch(&mut self) {
        let universe = Universe { rule: &self.rule, world: self.world };
        self.runner = match self.runner {
            Runner::Direct(_) if universe.supports_hashlife() => {
                Runner::hashlife(self.state(), universe, 0.0, 1.0, &self.budget)
            }
            _ => Runner::tiles(self.state(), universe, &self.budget),
        }
        .unwrap();
    }

    /// Replaces measured times by a model, so that every choice is the same on any machine.
    #[cfg(test)]
    pub fn with_cost_model(mut self, model: timing::CostModel) -> Self {
        self.timing.clock.model = Some(model);
        self
    }

    fn engine(&self) -> &dyn Engine {
        match &self.runner {
            Runner::Direct(direct) => &*direct.engine,
            Runner::HashLife(hashlife) => &*hashlife.engine,
        }
    }
}

impl Engine for Auto {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        self.timing.generations_left = self.timing.generations_left.max(generations);
        while generations > 0 {
            match self.next_runner() {
                Ok(Some(runner)) => self.runner = runner,
                Ok(None) => {}
                // Keep the present engine. Counting all the time so far as lost postpones the next trial.
                Err(error) if error.is_out_of_memory() => {
                    self.timing.seconds_lost += self.timing.seconds_spent
                }
                Err(error) => return Err(error),
            }
            let started = self.timing.clock.now();
            let done = match &mut self.runner {
                Runner::Direct(direct) => direct.advance_up_to(generations, &self.timing.clock)?,
                Runner::HashLife(hashlife) => hashlife.advance_up_to(generations, &mut self.timing)?,
            };
            self.timing.seconds_spent += self.timing.clock.seconds_since(started, self.kind(), done);
            self.timing.generations_left -= done;
            generations -= done;
        }
        Ok(())
    }

    fn state(&self) -> &dyn State {
        self.engine().state()
    }

    fn shrink(&mut self) -> Result<()> {
        if let Runner::HashLife(hashlife) = &mut self.runner { hashlife.engine.shrink() } else { Ok(()) }
    }

    fn kind(&self) -> EngineKind {
        self.engine().kind()
    }
}

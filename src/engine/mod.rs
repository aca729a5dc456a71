//! Engines advance a state by some generations. They are exact and interchangeable: only their speed and their
//! use of memory differ.
//!
//! | Engine | How it stores cells | Where |
//! |---|---|---|
//! | `cells` | A hash table of the coordinates of live cells | `cells/` |
//! | `tiles` | *Bit tiles*: 48x48 cells in planes of bits, for Life-like and Generations rules | `tiles/` |
//! | | *Byte tiles*: 64x64 cells or more with a byte each, for all other rules | `byte_tiles/` |
//! | `hashlife` | A quadtree in which equal squares are stored once | `hashlife/` |
//! | `auto` | In one of the engines above, which it may replace during the run | `auto/` |
//!
//! Tiles and HashLife decide which cells to compute, and share the code that computes them: `kernel/` for bits
//! and `stepper/` for bytes. Wolfram's one-dimensional rules run in `elementary.rs`, whichever engine is asked
//! for.
//!
//! [`start`] takes an `EngineConfig` (`config.rs`) and builds the engine (`constructors.rs`). Where HashLife
//! cannot run, it wraps the engine in a `CycleSkipper` (`cycle_skipper.rs`), which watches for a repeated state
//! (`cycle.rs`) and then skips whole periods. `aligned.rs` is a container that tiles and HashLife share.
//!
//! A new engine implements [`Engine`], and gets a name in `interface.rs` and a case in `config.rs`. A new
//! family of rules needs only a stepper.

mod aligned;
mod auto;
mod byte_tiles;
mod cells;
mod config;
mod constructors;
mod cycle;
mod cycle_skipper;
mod elementary;
mod hashlife;
mod interface;
mod kernel;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;

use crate::{
    budget::Budget,
    error::Result,
    life::{State, Universe},
};
pub use config::EngineConfig;
pub use cycle::{Cycle, CycleFinder, displacement_between};
use cycle_skipper::CycleSkipper;
pub use interface::{Engine, EngineKind};
pub use tiles::TileCopy;

/// Starts an engine on a copy of the seed, which must lie inside the world.
pub fn start(config: EngineConfig, seed: &dyn State, budget: &Budget) -> Result<Box<dyn Engine>> {
    let universe = Universe { rule: &config.rule, world: config.world };
    // Without HashLife, finding a cycle is the only way to reach a far generation.
    if universe.supports_hashlife() {
        config.start_without_cycle_search(seed, budget)
    } else {
        Ok(Box::new(CycleSkipper::new(seed, config, budget)?))
    }
}

//! The `tiles` engine for the rules that bit tiles cannot run: rule tables, marks and longer ranges.
//!
//! A *tile* is a square of cells with one byte each, stored row by row. Its side is 64, or a larger power of
//! two under a rule of long range. A *pass* advances the tiles by some generations: up to eight if the stepper
//! is fast and the world has no walls, twists or shifts, and otherwise one.
//!
//! As with bit tiles, each tile has two buffers, and a pass overwrites the state of two passes ago. So only the
//! cells that can see a difference from that state need computing. Each tile keeps a *dirty rectangle* around
//! those cells, and a tile without one *sleeps*. A pass copies the dirty rectangle into a `Patch`, with a
//! margin of the rule's range for each generation, runs the stepper there, and copies the result back.
//!
//! ```text
//! +-------------------+-------------------+
//! | tile     .........|...     next tile  |     The margin may come from other tiles,
//! |          :  +-----+  :                |     or from across the world's edges.
//! |          :  |dirty|  : <- margin      |
//! |          :  +-----+  :                |
//! |          :........|..:                |
//! +-------------------+-------------------+
//! ```
//!
//! Bit tiles have no dirty rectangles, because their kernel computes a whole tile in the time that a stepper takes for a
//! few rows. Their halo is also too narrow for a long range. So the two kinds of tile are scheduled separately.
//!
//! `tile_map.rs` stores the tiles, and `state.rs` reads cells out of them. `step.rs` computes one dirty
//! rectangle. `recent_passes.rs` chooses the length of a pass, and knows whether tiles may sleep through it.

mod recent_passes;
mod state;
mod step;
mod tile_map;

use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;

use super::{
    interface::{Engine, EngineKind},
    stepper::{self, Patch, Stepper},
};
use crate::{
    budget::{Budget, Poller, SHARES_PER_THREAD, share_out},
    error::Result,
    life::{Backgrounds, Rect, Rule, State, Topology, World},
};
use recent_passes::RecentPasses;
use step::{BytePass, TileUpdate};
use tile_map::{ByteTileMap, LANES};

/// The size of one buffer of one tile, under a rule of range 1.
pub const BUFFER_BYTES: usize = LANES * LANES;

/// A tile is about this many times as wide as the range, so that its margin adds little work.
const RANGES_PER_SIDE: usize = 12;
/// The longest side of a tile, whatever the range.
const MAX_SIDE: usize = 2048;
/// The most work between two polls of the budget, in the picoseconds of [`Stepper::cost`].
const COST_PER_POLL: u64 = 8_000_000_000;
/// The least work that is worth another thread, in picoseconds.
const COST_PER_THREAD: u64 = 10_000_000;
/// The picoseconds to copy a cell into a patch and back. A longer pass copies less but computes a wider margin,
/// so it pays only if the stepper costs less than this.
const COST_OF_COPYING: usize = 500;
/// The most generations in one pass.
const MAX_PASS_LENGTH: u64 = 8;
/// Empty tiles are freed once this many tiles have been computed for each that exists.
const UPDATES_PER_SWEEP: usize = 32;

/// Whether computing a cell costs less than copying it.
pub fn is_fast(stepper: &dyn Stepper) -> bool {
    stepper.cost() < COST_OF_COPYING
}

pub struct ByteTiles {
    map: ByteTileMap,
    stepper: Box<dyn Stepper>,
    range: i64,
    backgrounds: Backgrounds,
    /// One patch for each thread that has been used so far.
    patches: Vec<Mutex<Patch>>,
    /// Empty between passes, and kept only to reuse its allocation.
    updates: Vec<TileUpdate>,
    updates_since_sweep: usize,
    passes: RecentPasses,
    budget: Budget,
    poller: Poller,
}

impl ByteTiles {
    pub fn new(seed: &dyn State, rule: &Rule, world: World, level: Level, budget: &Budget) -> Result<Self> {
        // A tile takes two bytes per cell. Refuse a seed that cannot fit before visiting its cells.
        budget.reserve(usize::try_from(seed.population().saturating_mul(2)).unwrap_or(usize::MAX))?;
        let (stepper, range) = (stepper::for_rule(rule, level), rule.range());
        let affordable = 1 << ((COST_PER_POLL / stepper.cost() as u64).isqrt().ilog2());
        let side =
            (RANGES_PER_SIDE * range as usize).next_power_of_two().min(affordable).clamp(LANES, MAX_SIDE);
        let (mut map, mut poller) =
            (ByteTileMap::new(world, seed.background(), side, budget), budget.poller());
        seed.strips_by_state(Rect::EVERYWHERE, &mut |strip, state| {
            poller.step().and_then(|()| map.insert(strip, state))
        })?;
        let (patches, updates, updates_since_sweep) = Default::default();
        let (backgrounds, budget) = (rule.backgrounds(), budget.clone());
        let has_no_walls_or_twists = world.has_straight_edges() && world.topology() != Topology::Box;
        let max_length =
            if has_no_walls_or_twists && range == 1 && is_fast(&*stepper) { MAX_PASS_LENGTH } else { 1 };
        let passes = RecentPasses::new(max_length, backgrounds);
        Ok(Self {
            map,
            stepper,
            range,
            backgrounds,
            patches,
            updates,
            updates_since_sweep,
            passes,
            budget,
            poller,
        })
    }

    fn pass(&mut self, generations: u64) -> Result<()> {
        let reach = self.range * generations as i64;
        if !self.passes.begin(generations, self.map.background) {
            self.wake_all(reach)?;
        }
        let mut updates = std::mem::take(&mut self.updates);
        updates.extend(self.map.take_awake().map(|(dirty, buffer)| TileUpdate {
            dirty,
            buffer,
            changed: None,
        }));
        let per_tile = (self.map.side().pow(2) * self.stepper.cost()) as u64 * generations;
        let threads = if updates.len() > 1 { self.budget.threads() } else { 1 };
        for batch in updates.chunks_mut(threads * (COST_PER_POLL / per_tile).max(1) as usize) {
            self.run(batch, generations, threads)?;
        }

        self.updates_since_sweep += updates.len();
        for TileUpdate { dirty, buffer, changed } in updates.drain(..) {
            self.map.return_buffer(dirty, buffer)?;
            changed.map_or(Ok(()), |changed| {
                self.map.wake(changed.grown(self.range * self.passes.next_length() as i64))
            })?;
            self.poller.step()?;
        }
        self.updates = updates;
        (self.map.current, self.map.background) =
            (1 - self.map.current, self.backgrounds.after(self.map.background, generations));
        if self.updates_since_sweep > UPDATES_PER_SWEEP * self.map.tiles.len() {
            self.updates_since_sweep = 0;
            self.map.free_empty_tiles()?;
        }
        Ok(())
    }

    /// Computes a batch of updates, on as many of `threads` threads as its cost justifies.
    fn run(&mut self, batch: &mut [TileUpdate], generations: u64, threads: usize) -> Result<()> {
        const COST_PER_POLLER_STEP: u64 = 100_000;
        const COST_PER_UPDATE: u64 = 300_000;
        let cells = |update: &TileUpdate| {
            (update.dirty.width + 2 * self.range) * (update.dirty.height + 2 * self.range)
        };
        let cost = batch.iter().map(cells).sum::<i64>() as u64 * self.stepper.cost() as u64 * generations
            + COST_PER_UPDATE * batch.len() as u64;
        self.poller.steps((cost / COST_PER_POLLER_STEP) as usize)?;
        let threads = threads.min(batch.len()).min((cost / COST_PER_THREAD).max(1) as usize);
        while self.patches.len() < threads {
            let side = self.map.side() + 2 * (self.range as usize).max(MAX_PASS_LENGTH as usize);
            self.patches.push(Patch::new(side, &*self.stepper, &self.budget)?.into());
        }
        let pass = BytePass {
            stepper: &*self.stepper,
            range: self.range,
            backgrounds: self.backgrounds,
            generations,
        };
        let run = |thread: usize, shares: &mut dyn Iterator<Item = &mut [TileUpdate]>| {
            let mut patch = self.patches[thread].lock().unwrap_or_else(PoisonError::into_inner);
            shares.flatten().for_each(|update| update.run(&self.map, &pass, &mut patch));
        };
        match threads {
            1 => run(0, &mut std::iter::once(batch)),
            _ => share_out(threads, batch.chunks_mut(batch.len().div_ceil(SHARES_PER_THREAD * threads)), run),
        }
        Ok(())
    }

    /// Makes every tile dirty, and every cell within `reach` of a live one. This is needed when a pass differs
    /// from the pass before last, whose results then cannot be reused.
    fn wake_all(&mut self, reach: i64) -> Result<()> {
        for position in self.map.tiles.keys().copied().collect::<Vec<_>>() {
            let whole = self.map.rect(position).intersection(self.map.world.extent());
            let seen = self.map.tile_bounds(position).map(|live| live.grown(reach));
            whole.into_iter().chain(seen).try_for_each(|area| self.map.wake(area))?;
            self.poller.steps(self.map.side())?;
        }
        Ok(())
    }
}

impl Engine for ByteTiles {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        let length = self.passes.length_for(generations);
        while generations > 0 {
            let skipped = if self.map.is_asleep() {
                self.passes.skippable_generations(generations, length, self.map.background)
            } else {
                0
            };
            let done = if skipped > 0 { skipped } else { length.min(generations) };
            if skipped == 0 {
                self.pass(done)?;
            }
            self.budget.count_generations(done);
            generations -= done;
        }
        Ok(())
    }

    fn state(&self) -> &dyn State {
        &self.map
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }
}

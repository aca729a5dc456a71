//! The `tiles` engine for Life-like and Generations rules: a hash map of bit-packed tiles, of which only those near
//! a change are computed.
//!
//! A *tile* is 48x48 cells, stored as 48 words with one row in each. To compute a tile, it is copied into the
//! kernel's 64x64 square with a *halo*: the nearest 8 cells of its eight neighbors. Nothing moves more than one
//! cell per generation, so the halo is enough for a *pass* of up to 8 generations. That number is the
//! pass's *length*.
//!
//! ```text
//!   bit  0     8                      56    63
//!        +-----+----------------------+-----+     A stored row has its cells in bits 8 to 55,
//!        | NW  |        north         | NE  |  8  with the leftmost in the lowest bit. They are
//!        +-----+----------------------+-----+     already where the square needs them, so a row
//!        |west |   the tile's 48x48   |east | 48  of the square is
//!        +-----+----------------------+-----+
//!        | SW  |        south         | SE  |  8      west >> 48 | tile | east << 48
//!        +-----+----------------------+-----+
//! ```
//!
//! Those 48 words are a *plane*. Under a Generations rule, a tile has further planes for its dying cells.
//!
//! Every tile has two buffers. A pass reads one and overwrites the other, which held the state of two passes
//! ago. If nothing in a tile or its halo differs from two passes ago, then what the next pass would write is
//! already there, and the tile *sleeps*: it is not computed until a change nearby *wakes* it. That covers still
//! lifes and blinkers, and other oscillators if the passes have a suitable length. Golly's QuickLife skips
//! regions of period 1 and 2 in a similar way. Tiles are created when live cells come near, and freed when they
//! stay empty.
//!
//! | File | Job |
//! |---|---|
//! | `tile.rs`, `axis.rs` | One tile, and how a side of the world is cut into tiles |
//! | `grid.rs`, `tile_map.rs` | The places and links of all tiles, and their cells |
//! | `state.rs`, `copy.rs` | Reading cells out of the tiles, and comparing two generations |
//! | `step.rs`, `threads.rs` | One pass over the awake tiles, on one thread or several |
//! | `awake.rs`, `pass_history.rs` | Which tiles a pass must compute |
//! | `pass_lengths.rs` | How long each pass is |
//! | `escaped_ships.rs`, `ship.rs` | Small spaceships that are taken out of the tiles, and moved by arithmetic |
//! | `fit.rs` | Whether a state suits tiles, for `auto` |

mod awake;
mod axis;
mod copy;
mod escaped_ships;
mod fit;
mod grid;
mod pass_history;
mod pass_lengths;
mod ship;
mod state;
mod step;
mod threads;
mod tile;
mod tile_map;

use fearless_simd::Level;

use super::{
    interface::{Engine, EngineKind},
    kernel::Kernel,
};
use crate::{
    budget::{Budget, Poller},
    error::Result,
    life::{Lifelike, Rect, State, StateVisitor, StripVisitor, World},
};
pub use copy::TileCopy;
use escaped_ships::EscapedShips;
pub use fit::{is_scattered, would_fit};
use pass_history::PassHistory;
use pass_lengths::PassLengthTuner;
use threads::ThreadTuner;
use tile::Directions;
use tile_map::TileMap;

/// The size of one buffer of one tile.
pub fn buffer_bytes(rule: &Lifelike) -> usize {
    size_of::<tile::TileRows>() * tile_map::planes_for(rule.states)
}

pub struct Tiles {
    map: TileMap,
    escaped: EscapedShips,
    kernel: Kernel,
    threads: ThreadTuner,
    /// The ids of the tiles that the next pass computes, in ascending order.
    batch: Vec<u32>,
    /// For each tile of the batch, the directions of the tiles that its changes wake.
    changes: Vec<Directions>,
    history: PassHistory,
    length_tuner: PassLengthTuner,
    max_pass_length: u64,
    /// How many tiles all passes together have computed.
    #[cfg(test)]
    pub computed: u64,
    budget: Budget,
    poller: Poller,
}

impl Tiles {
    pub fn new(
        seed: &dyn State,
        rule: &Lifelike,
        world: World,
        level: Level,
        budget: &Budget,
    ) -> Result<Self> {
        // A cell takes at least a third of a byte, so a seed that cannot fit is refused before it is read.
        budget.reserve(usize::try_from(seed.population() / 3).unwrap_or(usize::MAX))?;
        let mut map = TileMap::new(world, seed.background(), rule.states, budget)?;
        let (kernel, mut poller) = (Kernel::new(rule, level), budget.poller());
        seed.strips_by_state(Rect::EVERYWHERE, &mut |strip, state| {
            poller.step().and_then(|()| map.flip(strip, state))
        })?;
        let (threads, batch, changes, history, length_tuner) = Default::default();
        let ships_can_escape = world == World::PLANE
            && rule.states == 2
            && !seed.background()
            && !kernel.backgrounds.after(false, 1);
        let first_scan = if ships_can_escape { EscapedShips::wait_without_ships(&map) } else { u64::MAX };
        Ok(Self {
            map,
            escaped: EscapedShips::new(first_scan, budget),
            kernel,
            threads,
            batch,
            changes,
            history,
            length_tuner,
            max_pass_length: pass_lengths::longest(rule, world),
            #[cfg(test)]
            computed: 0,
            budget: budget.clone(),
            poller,
        })
    }

    /// Advances every awake tile by `generations`, which is at most `HALO`, and lists the next batch.
    fn pass(&mut self, generations: u32) -> Result<()> {
        const TILES_PER_POLL: usize = 8192;
        const STEPS_PER_TILE: usize = 16;
        self.poller.steps(STEPS_PER_TILE)?;
        self.scan_ships_if_due(generations.into())?;
        match self.history.begin(generations.into(), self.map.background) {
            // The pass before last was of the same kind, so the batch that the last pass listed is enough.
            Some(1) => {}
            Some(passes) => self.map.list_recently_woken(passes, &mut self.batch),
            None => self.wake_all()?,
        }
        self.changes.resize(self.batch.len(), Directions::NONE);

        for (batch, changes) in self.batch.chunks(TILES_PER_POLL).zip(self.changes.chunks_mut(TILES_PER_POLL))
        {
            self.poller.steps(STEPS_PER_TILE * batch.len())?;
            self.threads.run(&mut self.kernel, self.map.pass(generations), batch, changes, &self.budget);
        }
        self.map.swap_buffers();
        self.map.background = self.kernel.backgrounds.after(self.map.background, generations.into());

        for (&tile, &directions) in self.batch.iter().zip(&self.changes) {
            self.map.wake(tile, directions)?;
            self.poller.step()?;
        }
        let computed = self.batch.len();
        #[cfg(test)]
        {
            self.computed += computed as u64;
        }
        self.map.take_awake(&mut self.batch);
        self.map.free_empty_tiles_if_due(computed, &mut self.batch);
        self.count_generations(generations.into());
        Ok(())
    }

    fn count_generations(&mut self, generations: u64) {
        self.escaped.generation += generations;
        self.budget.count_generations(generations);
    }

    /// Scans for escaped ships, unless they are known to be safe throughout the next pass.
    fn scan_ships_if_due(&mut self, length: u64) -> Result<()> {
        if self.escaped.safe_until - self.escaped.generation >= length {
            return Ok(());
        }
        let is_idle = self.is_idle(length);
        self.escaped.scan(&mut self.map, &mut self.batch, &mut self.kernel, is_idle)
    }

    /// Whether all tiles would sleep through any number of passes of this length.
    fn is_idle(&self, length: u64) -> bool {
        let background = |ahead| self.kernel.backgrounds.after(self.map.background, ahead * length);
        self.batch.is_empty()
            && [0, 1].iter().all(|&ahead| self.history.since(ahead, length, background(ahead)) == Some(1))
    }

    /// Puts every tile into the batch, and creates the missing tiles that their live cells could spread to.
    fn wake_all(&mut self) -> Result<()> {
        for tile in self.map.grid.ids() {
            let directions = Directions::seeing(&self.map.live_rows(tile), self.map.grid.tile(tile).geometry);
            self.map.ensure_neighbors(tile, directions)?;
            self.poller.step()?;
        }
        self.batch.clear();
        self.batch.extend(self.map.grid.ids());
        Ok(())
    }
}

impl Engine for Tiles {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        if generations <= pass_lengths::MAX_SHORT_ADVANCE {
            return pass_lengths::of_short_advance(generations, self.max_pass_length)
                .try_for_each(|length| self.pass(length as u32));
        }
        while generations > 0 {
            let length = self.length_tuner.length().min(self.max_pass_length);
            let until_scan = generations.min(self.escaped.safe_until - self.escaped.generation);
            // Two passes over sleeping tiles change nothing, so skip pairs of passes up to the next scan.
            if until_scan >= 2 * length && self.is_idle(length) {
                self.count_generations(until_scan - until_scan % (2 * length));
                generations -= until_scan - until_scan % (2 * length);
            } else if generations >= length {
                self.pass(length as u32)?;
                self.length_tuner.record_pass(self.batch.len() as u64, self.map.grid.ids().len() as u64);
                generations -= length;
            } else {
                return self.pass(generations as u32);
            }
        }
        Ok(())
    }

    fn state(&self) -> &dyn State {
        self
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }
}

impl State for Tiles {
    fn population(&self) -> u128 {
        self.map.population()
            + self.escaped.patterns().map(|pattern| u128::from(pattern.population())).sum::<u128>()
    }

    fn bounds(&self) -> Option<Rect> {
        self.escaped.patterns().map(|pattern| pattern.bounds).chain(self.map.bounds()).reduce(Rect::union)
    }

    fn background(&self) -> bool {
        self.map.background
    }

    fn strips(&self, within: Rect, visit: &mut StripVisitor) -> Result<()> {
        self.map.strips(within, visit)?;
        let in_view = self.escaped.patterns().filter(|pattern| pattern.bounds.intersection(within).is_some());
        in_view
            .flat_map(|pattern| pattern.strips())
            .filter_map(|strip| strip.clipped(within))
            .try_for_each(visit)
    }

    fn strips_by_state(&self, within: Rect, visit: &mut StateVisitor) -> Result<()> {
        match self.map.states {
            2 => self.strips(within, &mut |strip| visit(strip, 1)),
            _ => self.map.strips_by_state(within, visit),
        }
    }

    fn highest_state(&self) -> u8 {
        self.map.highest_state()
    }
}

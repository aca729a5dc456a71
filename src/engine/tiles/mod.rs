//! A hash map of bit-packed tiles, of which only those near a change are computed.
//!
//! A tile is 48x48 cells. With a halo of 8 cells from its neighbors it fills the kernel's 64x64 square, so one
//! pass advances it by up to 8 generations without touching memory in between.
//!
//! Every tile has two buffers, and a pass reads one and overwrites the other, which held the state of two
//! passes ago. If nothing in a tile or its halo differs from two passes ago, what the next pass would write is
//! already there, and the tile sleeps. That covers still lifes and blinkers, at any pass length.

mod awake;
mod axis;
mod fit;
mod grid;
mod step;
mod threads;
mod tile;
mod view;

use super::{
    interface::{Engine, EngineKind},
    kernel::Kernel,
};
use crate::{
    budget::{Budget, Pacer},
    error::Result,
    life::{Rect, State, Topology, World},
};
pub use fit::{is_scattered, would_fit};
use grid::Grid;
use threads::Threads;
use tile::{HALO, ITSELF, Reach};

/// The cells of one tile.
pub const BUFFER_BYTES: usize = size_of::<tile::Rows>();

pub struct Tiles {
    grid: Grid,
    kernel: Kernel,
    threads: Threads,
    /// The tiles that the next pass computes, and what changed in each.
    batch: Vec<u32>,
    changes: Vec<Reach>,
    /// The generations and the first background of the pass before last, and of the last.
    recent_passes: [(u32, bool); 2],
    longest_pass: u64,
    budget: Budget,
    pacer: Pacer,
}

impl Tiles {
    /// The world is straight.
    pub fn new(seed: &dyn State, kernel: Kernel, world: World, budget: &Budget) -> Result<Self> {
        // A tree that cannot fit even in full tiles is refused at once.
        budget.reserve(usize::try_from(seed.population() / 3).unwrap_or(usize::MAX))?;
        let mut grid = Grid::new(world, seed.background(), budget)?;
        let mut pacer = budget.pacer();
        seed.strips(Rect::EVERYWHERE, &mut |strip| pacer.step().and_then(|()| grid.insert(strip)))?;
        // A torus narrower than the halo can fill only that much of it.
        let laps = [world.sides().width, world.sides().height].into_iter();
        let laps = laps.filter(|&side| side > 0 && world.topology() == Topology::Torus);
        let longest_pass = laps.fold(HALO as i64, i64::min) as u64;
        let (threads, batch, changes) = Default::default();
        Ok(Self {
            grid,
            kernel,
            threads,
            batch,
            changes,
            recent_passes: [(0, false); 2],
            longest_pass,
            budget: budget.clone(),
            pacer,
        })
    }

    /// Changing the pass length wakes every tile, so a short advance, which frames repeat, uses equal passes.
    fn pass_length(&self, generations: u64) -> u64 {
        const SHORT: u64 = 64;
        let divisor = (1..=self.longest_pass).rev().find(|&length| generations.is_multiple_of(length));
        divisor.filter(|_| generations <= SHORT).unwrap_or(self.longest_pass)
    }

    fn pass(&mut self, generations: u32) -> Result<()> {
        const TILES_PER_CHECK: usize = 8192;
        const STEPS_PER_TILE: usize = 16;
        self.pacer.steps(STEPS_PER_TILE)?;
        if self.recent_passes[0] != (generations, self.grid.background) {
            self.wake_all()?;
        }
        self.recent_passes = [self.recent_passes[1], (generations, self.grid.background)];
        self.changes.resize(self.batch.len(), Reach::NOWHERE);

        for (batch, changes) in
            self.batch.chunks(TILES_PER_CHECK).zip(self.changes.chunks_mut(TILES_PER_CHECK))
        {
            self.pacer.steps(STEPS_PER_TILE * batch.len())?;
            self.threads.run(&mut self.kernel, self.grid.pass(generations), batch, changes, &self.budget);
        }
        self.grid.swap_buffers();
        self.grid.background = self.kernel.backgrounds.after(self.grid.background, generations.into());

        for (&tile, &reach) in self.batch.iter().zip(&self.changes) {
            self.grid.wake(tile, reach)?;
            self.pacer.step()?;
        }
        let computed = self.batch.len();
        self.grid.take_awake(&mut self.batch);
        self.grid.free_empty_tiles_if_due(computed, &mut self.batch);
        self.budget.count_generations(generations.into());
        Ok(())
    }

    fn wake_all(&mut self) -> Result<()> {
        for tile in self.grid.ids() {
            let reach = Reach::of(self.grid.rows(tile), self.grid.tile(tile).shape);
            self.grid.wake(tile, reach.with(ITSELF))?;
            self.pacer.step()?;
        }
        self.grid.take_awake(&mut self.batch);
        Ok(())
    }
}

impl Engine for Tiles {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        let length = self.pass_length(generations);
        while generations > 0 {
            let pass_after =
                |done| (length as u32, self.kernel.backgrounds.after(self.grid.background, done));
            if self.batch.is_empty()
                && self.recent_passes == [0, length].map(pass_after)
                && generations >= 2 * length
            {
                // Any two passes would now change nothing.
                self.budget.count_generations(generations - generations % (2 * length));
                generations %= 2 * length;
                continue;
            }
            self.pass(length.min(generations) as u32)?;
            generations -= length.min(generations);
        }
        Ok(())
    }

    fn state(&self) -> &dyn State {
        &self.grid
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Tiles
    }
}

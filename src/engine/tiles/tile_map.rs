//! Stores the cells of the tiles, creates and frees tiles, and tracks which are awake.

use super::{
    awake::AwakeSet,
    grid::Grid,
    pass_history::MAX_PASS_AGE,
    step::Pass,
    tile::{ABSENT, Directions, HALO, ITSELF, SIDE, Tile, TileRows},
};
use crate::{
    budget::{Budget, Reservation},
    engine::{aligned::AlignedRecords, kernel::Decay},
    error::Result,
    hash::table_bytes,
    life::{Cell, Rect, Strip, World, low_bits, set_bits},
};

pub struct TileMap {
    pub grid: Grid,
    /// Whether the background is alive, as it can be under B0. A set bit is a cell that differs from the
    /// background.
    pub background: bool,
    /// The number of states of the rule.
    pub states: u16,
    /// The number of planes of each tile.
    planes: usize,
    /// The present cells of each tile.
    current: AlignedRecords<SIDE>,
    /// The cells of each tile before the last pass. The next pass overwrites them.
    previous: AlignedRecords<SIDE>,
    awake: AwakeSet,
    /// The tile that [`Self::flip`] wrote to last.
    last_flipped: u32,
    /// Grows with each tile computed or created, and decides when empty tiles are next freed.
    work_since_compaction: usize,
    memory: Reservation,
    index_memory: Reservation,
}

/// A tile has one plane for the cells in state 1, and one for each binary digit of the countdown of dying cells.
pub fn planes_for(states: u16) -> usize {
    1 + Decay::digits(states)
}

impl TileMap {
    pub fn new(world: World, background: bool, states: u16, budget: &Budget) -> Result<Self> {
        let mut map = Self {
            background,
            grid: Grid::new(world),
            states,
            planes: planes_for(states),
            current: AlignedRecords::default(),
            previous: AlignedRecords::default(),
            awake: AwakeSet::default(),
            last_flipped: ABSENT,
            work_since_compaction: 0,
            memory: budget.reservation(),
            index_memory: budget.reservation(),
        };
        map.push(Tile::default())?;
        Ok(map)
    }

    #[inline(always)]
    pub fn planes(&self, id: u32) -> &[TileRows] {
        &self.all_planes()[id as usize * self.planes..][..self.planes]
    }

    #[inline(always)]
    pub fn all_planes(&self) -> &[TileRows] {
        self.current.records()
    }

    /// The planes in which a live cell's bit is set. State 1 has the first plane alone, and a dying cell has its countdown
    /// in the others.
    fn plane_mask_of(&self, state: u8) -> u64 {
        if state == 1 { 1 } else { u64::from(self.states - u16::from(state)) << 1 }
    }

    /// The inverse of [`Self::plane_mask_of`].
    pub(super) fn state_of(&self, plane_mask: u64) -> u8 {
        if plane_mask == 1 { 1 } else { (self.states - (plane_mask >> 1) as u16) as u8 }
    }

    /// Switches the cells of a strip between state 0 and another, and creates the tiles that it lies in. It wakes no
    /// tile.
    pub fn flip(&mut self, Strip { mut x, y, mut bits }: Strip, state: u8) -> Result<()> {
        let plane_mask = self.plane_mask_of(state);
        while bits != 0 {
            x += i64::from(bits.trailing_zeros());
            bits >>= bits.trailing_zeros();
            // Strips mostly come row by row, so the links of the last tile are quicker than the hash map.
            let (cell, nearby) = (Cell::new(x, y), self.grid.tile(self.last_flipped).neighbors);
            let mut nearby =
                [ITSELF, Directions::EAST, Directions::WEST].into_iter().map(|direction| nearby[direction]);
            let id = match nearby.find(|&id| self.grid.rect(id).contains(cell)) {
                Some(id) => id,
                None => self.find_or_create(self.grid.position_of(cell))?,
            };
            self.last_flipped = id;
            let rect = self.grid.rect(id);
            let inside = bits & low_bits(rect.right() - x);
            for plane in set_bits(plane_mask) {
                let rows = &mut self.current.records_mut()[id as usize * self.planes + plane as usize];
                rows[(y - rect.y) as usize] ^= inside << (x - rect.x) << HALO;
            }
            bits ^= inside;
        }
        Ok(())
    }

    /// Adds to `batch` the tiles that see a small rectangle whose cells were flipped. They also stay awake for
    /// the pass after the next, which overwrites the edited buffer.
    pub fn wake_around_edit(&mut self, flipped: Rect, batch: &mut Vec<u32>) -> Result<()> {
        for position in self.grid.positions(flipped.grown(HALO as i64)).cells() {
            let id = self.find_or_create(position)?;
            self.awake.add_between_passes(id);
            if let Err(index) = batch.binary_search(&id) {
                batch.insert(index, id);
            }
        }
        Ok(())
    }

    /// Creates those of a tile's neighbors in the given directions that are missing. Neighbors across a seam have no
    /// links, so they always count as missing, and are woken here too.
    #[inline(always)]
    pub fn ensure_neighbors(&mut self, id: u32, directions: Directions) -> Result<()> {
        let Tile { linked, geometry, .. } = *self.grid.tile(id);
        let missing = directions.without(linked);
        if missing == Directions::NONE {
            return Ok(());
        }
        let inside = missing.without(geometry.edges);
        self.create_neighbors(id, inside)?;
        if self.grid.has_seams && inside != missing { self.wake_across_seams(id) } else { Ok(()) }
    }

    /// Wakes a tile's neighbors in the given directions, and creates those that are missing.
    #[inline(always)]
    pub fn wake(&mut self, id: u32, directions: Directions) -> Result<()> {
        self.ensure_neighbors(id, directions)?;
        let neighbors = self.grid.tile(id).neighbors;
        self.awake.add(std::array::from_fn(|direction| {
            neighbors[direction] * u32::from(directions.has(direction))
        }));
        Ok(())
    }

    #[cold]
    fn create_neighbors(&mut self, id: u32, directions: Directions) -> Result<()> {
        let position = self.grid.tile(id).position;
        for direction in directions.iter() {
            if let Some(position) = self.grid.neighbor_position(position, direction) {
                self.find_or_create(position)?;
            }
        }
        Ok(())
    }

    /// Wakes the tiles that a tile's halo shows across a seam, and creates those that are missing.
    fn wake_across_seams(&mut self, id: u32) -> Result<()> {
        for piece in self.grid.across_seams(id) {
            for position in self.grid.positions(piece.cells).cells() {
                let neighbor = self.find_or_create(position)?;
                self.awake.add([neighbor; 9]);
            }
        }
        Ok(())
    }

    /// Ends a pass: moves the tiles that it woke into `batch`, in ascending order.
    pub fn take_awake(&mut self, batch: &mut Vec<u32>) {
        self.awake.take(batch);
        self.awake.finish_pass(batch);
    }

    /// Replaces `batch` by the tiles that any of the last `passes` passes woke.
    pub fn list_recently_woken(&self, passes: u32, batch: &mut Vec<u32>) {
        batch.clear();
        batch.extend(self.grid.ids().filter(|&id| self.awake.was_woken_within(id, passes)));
    }

    pub fn pass(&mut self, generations: u32) -> Pass<'_> {
        Pass {
            generations,
            background: self.background,
            grid: &self.grid,
            planes: self.planes,
            current: self.current.records(),
            next: self.previous.records_mut(),
            first: 0,
        }
    }

    pub fn swap_buffers(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
    }

    fn find_or_create(&mut self, position: Cell) -> Result<u32> {
        if let Some(id) = self.grid.find(position) {
            return Ok(id);
        }
        let id = self.push(self.grid.new_tile(position))?;
        self.grid.link(id);
        Ok(id)
    }

    fn push(&mut self, tile: Tile) -> Result<u32> {
        /// The bytes that each tile takes in the awake set, the batch, the changes and the table of new ids.
        const LIST_BYTES: usize = 28;
        let count = self.grid.tiles.len() + 1;
        if count.is_power_of_two() {
            self.index_memory
                .resize(table_bytes::<(Cell, u32)>(count + count / 2) + 2 * count * LIST_BYTES)?;
        }
        self.awake.make_room(count);
        self.current.extend_zeroed(self.planes, &mut self.memory)?;
        self.previous.extend_zeroed(self.planes, &mut self.memory)?;
        self.memory.push(&mut self.grid.tiles, tile)?;
        self.work_since_compaction += 3 * Self::WORK_PER_COMPACTED_TILE;
        Ok(count as u32 - 1)
    }

    /// Empty tiles are freed once about this many tiles have been computed for each that exists, so that it
    /// adds little time.
    const WORK_PER_COMPACTED_TILE: usize = 64;

    /// Frees the tiles that are empty and have long been asleep, if that is due. The others move down to close
    /// the gaps and get new ids, which are also written to `awake`.
    pub fn free_empty_tiles_if_due(&mut self, tiles_computed: usize, awake: &mut [u32]) {
        self.work_since_compaction += tiles_computed;
        if self.work_since_compaction < Self::WORK_PER_COMPACTED_TILE * (self.grid.tiles.len() + 64) {
            return;
        }
        self.work_since_compaction = 0;
        let (current, previous, planes) =
            (self.current.records_mut(), self.previous.records_mut(), self.planes);
        let mut new_ids = vec![ABSENT; self.grid.tiles.len()];
        let mut kept = ABSENT as usize + 1;
        for (id, new_id) in new_ids.iter_mut().enumerate().skip(kept) {
            let own = id * planes..(id + 1) * planes;
            let is_empty =
                |buffer: &[TileRows]| buffer[own.clone()].as_flattened().iter().all(|&row| row == 0);
            if is_empty(current)
                && is_empty(previous)
                && !self.awake.was_woken_within(id as u32, MAX_PASS_AGE)
            {
                continue;
            }
            if kept != id {
                current.copy_within(own.clone(), kept * planes);
                previous.copy_within(own, kept * planes);
                self.awake.renumber(id, kept);
            }
            *new_id = kept as u32;
            kept += 1;
        }
        self.current.truncate(kept * planes);
        self.previous.truncate(kept * planes);
        self.grid.renumber(&new_ids);
        awake.iter_mut().for_each(|id| *id = new_ids[*id as usize]);
        self.last_flipped = ABSENT;
    }
}

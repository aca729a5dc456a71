//! Stores the tiles by their *position*, which is their column and row among the tiles, and tracks their dirty
//! rectangles.

use std::collections::hash_map::Entry;

use crate::{
    budget::{Budget, Reservation},
    error::Result,
    hash::{HashMap, table_bytes},
    life::{Cell, Rect, Strip, World, low_bits, set_bits},
};

/// The number of cells in a SIMD vector. A tile's side is a multiple of it.
pub const LANES: usize = 64;

pub struct ByteTile {
    /// Passes write to the two buffers in turn. Each buffer ends with `LANES` extra zeros, so that a vector can
    /// be loaded at any cell.
    pub buffers: [Box<[u8]>; 2],
    /// A rectangle around the cells that the next pass must compute, in the world's coordinates.
    dirty: Option<Rect>,
}

pub struct ByteTileMap {
    pub world: World,
    pub background: bool,
    side_log2: u32,
    pub tiles: HashMap<Cell, ByteTile>,
    /// The index of the buffer that holds the present state.
    pub current: usize,
    /// The positions of the tiles that have a dirty rectangle.
    awake: Vec<Cell>,
    memory: Reservation,
}

impl ByteTileMap {
    pub fn new(world: World, background: bool, side: usize, budget: &Budget) -> Self {
        let (tiles, awake) = Default::default();
        Self {
            world,
            background,
            side_log2: side.ilog2(),
            tiles,
            current: 0,
            awake,
            memory: budget.reservation(),
        }
    }

    pub fn side(&self) -> usize {
        1 << self.side_log2
    }

    pub fn position_of(&self, cell: Cell) -> Cell {
        Cell::new(cell.x >> self.side_log2, cell.y >> self.side_log2)
    }

    /// The positions of the tiles that overlap an area.
    pub fn positions(&self, area: Rect) -> Rect {
        let last = self.position_of(Cell::new(area.right() - 1, area.bottom() - 1));
        Rect::of_cell(self.position_of(area.corner())).union(Rect::of_cell(last))
    }

    pub fn rect(&self, position: Cell) -> Rect {
        Rect::new(
            position.x << self.side_log2,
            position.y << self.side_log2,
            1 << self.side_log2,
            1 << self.side_log2,
        )
    }

    /// The index of a cell in its tile's buffers.
    pub fn index(&self, cell: Cell) -> usize {
        let within = |at: i64| at as usize & (self.side() - 1);
        within(cell.y) << self.side_log2 | within(cell.x)
    }

    /// The present cells of the tile at a position, if that tile exists.
    pub fn current_cells(&self, position: Cell) -> Option<&[u8]> {
        self.tiles.get(&position).map(|tile| &tile.buffers[self.current][..self.side() << self.side_log2])
    }

    fn bytes(&self, tiles: usize) -> usize {
        /// The bytes that each tile takes in the lists of a pass.
        const LIST_BYTES: usize = 256;
        tiles * (2 * (self.side() * self.side() + LANES) + LIST_BYTES)
            + table_bytes::<(Cell, ByteTile)>(tiles)
    }

    /// The tile at a position, which is created if it is missing.
    fn get_or_create(&mut self, position: Cell) -> Result<&mut ByteTile> {
        let (area, bytes) = (self.side() * self.side(), self.bytes(self.tiles.len() + 1));
        Ok(match self.tiles.entry(position) {
            Entry::Occupied(tile) => tile.into_mut(),
            Entry::Vacant(position) => {
                self.memory.resize(bytes)?;
                position
                    .insert(ByteTile { buffers: [(); 2].map(|()| vec![0; area + LANES].into()), dirty: None })
            }
        })
    }

    pub fn insert(&mut self, Strip { mut x, y, mut bits }: Strip, state: u8) -> Result<()> {
        while bits != 0 {
            (x, bits) = (x + i64::from(bits.trailing_zeros()), bits >> bits.trailing_zeros());
            let (position, start, current) =
                (self.position_of(Cell::new(x, y)), self.index(Cell::new(x, y)), self.current);
            let inside = bits & low_bits(self.rect(position).right() - x);
            let cells = &mut self.get_or_create(position)?.buffers[current];
            set_bits(inside).for_each(|bit| cells[start + bit as usize] = state);
            bits ^= inside;
        }
        Ok(())
    }

    /// Makes the cells of an area dirty. The area may extend over the world's edges.
    pub fn wake(&mut self, area: Rect) -> Result<()> {
        for piece in self.world.pieces(area) {
            for position in self.positions(piece.cells).cells() {
                let part = self.rect(position).intersection(piece.cells);
                let dirty = &mut self.get_or_create(position)?.dirty;
                let was_asleep = dirty.is_none();
                *dirty = dirty.iter().copied().chain(part).reduce(Rect::union);
                self.awake.extend(was_asleep.then_some(position));
            }
        }
        Ok(())
    }

    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// Puts all tiles to sleep. For each that was awake, yields its dirty rectangle and the buffer to write,
    /// which must be returned through [`Self::return_buffer`].
    pub fn take_awake(&mut self) -> impl Iterator<Item = (Rect, Box<[u8]>)> {
        // Sorting keeps neighbors in the cache, and each thread in its own part of the world.
        self.awake.sort_unstable();
        self.awake.drain(..).filter_map(|position| {
            let tile = self.tiles.get_mut(&position)?;
            Some((tile.dirty.take()?, std::mem::take(&mut tile.buffers[1 - self.current])))
        })
    }

    pub fn return_buffer(&mut self, area: Rect, buffer: Box<[u8]>) -> Result<()> {
        let next = 1 - self.current;
        self.get_or_create(self.position_of(area.corner())).map(|tile| tile.buffers[next] = buffer)
    }

    pub fn free_empty_tiles(&mut self) -> Result<()> {
        let is_empty = |buffer: &[u8]| buffer.as_chunks().0.iter().all(|cells| *cells == [0; LANES]);
        self.tiles
            .retain(|_, tile| tile.dirty.is_some() || !tile.buffers.iter().all(|buffer| is_empty(buffer)));
        self.memory.resize(self.bytes(self.tiles.len()))
    }
}

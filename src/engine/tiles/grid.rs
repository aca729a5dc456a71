//! Where the tiles lie, and how they are linked.
//!
//! A tile has a *position*, which is its column and row among the tiles, and an *id*, which is its index in the
//! arrays. A pass follows links by id, and so needs no hash lookups unless it creates a tile or crosses a seam.
//!
//! A *seam* is an edge of a world that has a twist or a shift. The tiles on its two sides do not line up, so they are not
//! linked.

use std::ops::Range;

use super::{
    axis::TileAxis,
    tile::{ABSENT, HALO, Tile, TileGeometry},
};
use crate::{
    hash::HashMap,
    life::{Cell, Piece, Rect, Topology, World},
};

pub struct Grid {
    world: World,
    pub has_seams: bool,
    columns: TileAxis,
    rows: TileAxis,
    pub tiles: Vec<Tile>,
    by_position: HashMap<Cell, u32>,
}

impl Grid {
    pub fn new(world: World) -> Self {
        let has_seams = !world.has_straight_edges();
        let wraps = world.topology() == Topology::Torus && !has_seams;
        let axis = |length| if length == 0 { TileAxis::Infinite } else { TileAxis::finite(length, wraps) };
        let (columns, rows) = (axis(world.sides().width), axis(world.sides().height));
        Self { world, has_seams, columns, rows, tiles: Vec::new(), by_position: HashMap::default() }
    }

    pub fn ids(&self) -> Range<u32> {
        ABSENT + 1..self.tiles.len() as u32
    }

    pub fn tile(&self, id: u32) -> &Tile {
        &self.tiles[id as usize]
    }

    pub fn find(&self, position: Cell) -> Option<u32> {
        self.by_position.get(&position).copied()
    }

    pub fn position_of(&self, cell: Cell) -> Cell {
        Cell::new(self.columns.tile_of(cell.x), self.rows.tile_of(cell.y))
    }

    /// The positions of the tiles that overlap an area.
    pub fn positions(&self, area: Rect) -> Rect {
        let last = self.position_of(Cell::new(area.right() - 1, area.bottom() - 1));
        Rect::of_cell(self.position_of(area.corner())).union(Rect::of_cell(last))
    }

    pub fn rect(&self, id: u32) -> Rect {
        let Tile { position, geometry, .. } = *self.tile(id);
        let (x, y) = (self.columns.start(position.x), self.rows.start(position.y));
        Rect::new(x, y, geometry.width.into(), geometry.height.into())
    }

    /// The area of the tile at a position, whether or not that tile exists.
    pub fn area_at(&self, Cell { x, y }: Cell) -> Rect {
        Rect::from_edges(
            self.columns.start(x),
            self.rows.start(y),
            self.columns.start(x + 1),
            self.rows.start(y + 1),
        )
    }

    /// The parts of the world that a tile's halo shows across a seam.
    pub fn across_seams(&self, id: u32) -> impl Iterator<Item = Piece> + use<> {
        let extent = self.world.extent();
        self.world
            .pieces(self.rect(id).grown(HALO as i64))
            .filter(move |piece| !extent.contains(piece.corner))
    }

    pub fn neighbor_position(&self, position: Cell, direction: usize) -> Option<Cell> {
        let (dx, dy) = (direction as i64 % 3 - 1, direction as i64 / 3 - 1);
        Some(Cell::new(self.columns.neighbor(position.x, dx)?, self.rows.neighbor(position.y, dy)?))
    }

    /// A tile for a position, without links.
    pub fn new_tile(&self, position: Cell) -> Tile {
        let extent_before = |axis: TileAxis, tile| axis.extent(axis.neighbor(tile, -1).unwrap_or(tile));
        let geometry = TileGeometry {
            width: self.columns.extent(position.x),
            height: self.rows.extent(position.y),
            west_width: extent_before(self.columns, position.x),
            north_height: extent_before(self.rows, position.y),
            edges: (0..9)
                .filter(|&direction| self.neighbor_position(position, direction).is_none())
                .collect(),
        };
        Tile { position, geometry, ..Tile::default() }
    }

    /// Enters a tile that was just added, and links it to its neighbors.
    pub fn link(&mut self, id: u32) {
        let position = self.tile(id).position;
        self.by_position.insert(position, id);
        for direction in 0..9 {
            if let Some(neighbor) =
                self.neighbor_position(position, direction).and_then(|position| self.find(position))
            {
                self.tiles[id as usize].link(direction, neighbor);
                self.tiles[neighbor as usize].link(8 - direction, id);
            }
        }
    }

    /// Gives each tile its new id, and drops those whose new id is `ABSENT`. The others must keep their order.
    pub fn renumber(&mut self, new_ids: &[u32]) {
        let mut is_kept = (0..).zip(new_ids).map(|(id, &new_id)| id == ABSENT || new_id != ABSENT);
        self.tiles.retain(|_| is_kept.next() == Some(true));
        for tile in &mut self.tiles {
            tile.neighbors = tile.neighbors.map(|id| new_ids[id as usize]);
            tile.linked = (0..9).filter(|&direction| tile.neighbors[direction] != ABSENT).collect();
        }
        self.by_position.retain(|_, id| {
            *id = new_ids[*id as usize];
            *id != ABSENT
        });
    }
}

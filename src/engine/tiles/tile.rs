//! One tile: its cells, its size and its neighbors.
//!
//! A *direction* is an index into the 3x3 block of tiles around a tile, so `8 - direction` is the opposite one.
//!
//! ```text
//! 0 1 2     NW    north   NE
//! 3 4 5     west  itself  east
//! 6 7 8     SW    south   SE
//! ```

use crate::life::{Cell, low_bits, set_bits};

pub const SIDE: usize = 48;
pub const HALO: usize = 8;

/// One plane of a tile's cells, in bits `HALO..HALO + SIDE` of each row. All other bits are clear.
pub type TileRows = [u64; SIDE];

/// The id of a tile that is always empty. Missing neighbors link to it, so that reading a halo needs no branch.
pub const ABSENT: u32 = 0;

/// The direction of a tile from itself.
pub const ITSELF: usize = 4;

/// What a pass needs to know to put a tile and its halo together. Only finite worlds have sides below `SIDE`.
#[derive(Clone, Copy, Default)]
pub struct TileGeometry {
    pub width: u8,
    pub height: u8,
    /// The width of the tile to the west.
    pub west_width: u8,
    /// The height of the tile to the north.
    pub north_height: u8,
    /// The directions in which the world ends, at a wall or at a seam.
    pub edges: Directions,
}

#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// The tile's column and row among the tiles.
    pub position: Cell,
    /// The id of the neighbor in each direction, or `ABSENT`.
    pub neighbors: [u32; 9],
    pub geometry: TileGeometry,
    /// The directions in which the neighbor exists.
    pub linked: Directions,
}

impl Tile {
    pub fn link(&mut self, direction: usize, neighbor: u32) {
        self.neighbors[direction] = neighbor;
        self.linked = self.linked.with(direction);
    }
}

/// A set of directions, with one bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Directions(u16);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const NORTH: usize = 1;
    pub const WEST: usize = 3;
    pub const EAST: usize = 5;
    pub const SOUTH: usize = 7;

    /// The directions of the tiles that have any set cell of `rows` in their area or their halo.
    pub fn seeing(rows: &TileRows, geometry: TileGeometry) -> Self {
        let rows = &rows[..geometry.height.into()];
        let bands = [&rows[..rows.len().min(HALO)], rows, &rows[rows.len().saturating_sub(HALO)..]];
        Self::seeing_bands(bands.map(|band| band.iter().fold(0, |any, row| any | row)), geometry)
    }

    /// Like [`Self::seeing`], but from the bitwise OR of the top `HALO` rows, of all rows, and of the bottom
    /// `HALO` rows.
    #[inline(always)]
    pub fn seeing_bands(bands: [u64; 3], geometry: TileGeometry) -> Self {
        let mut directions = 0;
        for direction in 0..9 {
            directions |=
                u16::from(bands[direction / 3] & column_bands(geometry)[direction % 3] != 0) << direction;
        }
        Self(directions)
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into()).map(|direction| direction as usize)
    }

    pub fn with(self, direction: usize) -> Self {
        Self(self.0 | 1 << direction)
    }

    pub fn has(self, direction: usize) -> bool {
        self.0 >> direction & 1 == 1
    }
}

impl FromIterator<usize> for Directions {
    fn from_iter<I: IntoIterator<Item = usize>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |set, direction| set | 1 << direction))
    }
}

/// Three masks of a tile's columns: those in its western neighbor's halo, all of them, and those in its eastern
/// neighbor's halo.
#[inline(always)]
pub fn column_bands(geometry: TileGeometry) -> [u64; 3] {
    let band = low_bits(HALO as i64);
    [band << HALO, low_bits(geometry.width.into()) << HALO, band << geometry.width]
}

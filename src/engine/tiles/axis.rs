//! How one direction of a world is cut into columns or rows of tiles.
//!
//! The last tile of a finite side gets the cells that are left over. If those are fewer than a halo, it takes
//! some from the tile before it, so that a halo never reaches past the nearest neighbor. A side of 100 cells is
//! thus cut into 48, 44 and 8.

use super::tile::{HALO, SIDE};

const STRIDE: i64 = SIDE as i64;
/// How far the origin lies inside its tile. Most seeds start there, and at a tile's corner a small one would
/// wake four tiles instead of one.
const ORIGIN_IN_TILE: i64 = 16;

#[derive(Clone, Copy)]
pub enum TileAxis {
    Infinite,
    /// `last` is the index of the last tile, and `last_start` is the coordinate of its first cell.
    Finite {
        length: i64,
        last: i64,
        last_start: i64,
        wraps: bool,
    },
}

impl TileAxis {
    pub fn finite(length: i64, wraps: bool) -> Self {
        let last = (length - 1) / STRIDE;
        Self::Finite { length, last, last_start: (last * STRIDE).min(length - HALO as i64).max(0), wraps }
    }

    /// The index of the tile that holds a coordinate, or of the nearest tile if the coordinate is outside the
    /// world.
    pub fn tile_of(self, coordinate: i64) -> i64 {
        match self {
            Self::Infinite => (coordinate + ORIGIN_IN_TILE).div_euclid(STRIDE),
            Self::Finite { last, last_start, .. } if coordinate >= last_start => last,
            Self::Finite { .. } => coordinate.max(0) / STRIDE,
        }
    }

    /// The coordinate of a tile's first cell.
    pub fn start(self, tile: i64) -> i64 {
        match self {
            Self::Finite { last, last_start, .. } if tile == last => last_start,
            Self::Finite { last, length, .. } if tile > last => length,
            Self::Finite { .. } => tile * STRIDE,
            Self::Infinite => tile * STRIDE - ORIGIN_IN_TILE,
        }
    }

    /// The number of cells in a tile along this axis.
    pub fn extent(self, tile: i64) -> u8 {
        (self.start(tile + 1) - self.start(tile)) as u8
    }

    /// The tile that is `step` (-1, 0 or 1) further on, or `None` beyond a wall or a seam.
    pub fn neighbor(self, tile: i64, step: i64) -> Option<i64> {
        match self {
            Self::Finite { last, wraps, .. } if tile + step < 0 => wraps.then_some(last),
            Self::Finite { last, wraps, .. } if tile + step > last => wraps.then_some(0),
            _ => Some(tile + step),
        }
    }
}

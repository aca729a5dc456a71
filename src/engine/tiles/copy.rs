//! A copy of the live cells of bit tiles. Comparing two takes a few operations for each row of a tile, where two lists
//! of cells would first have to be sorted.

use std::any::Any;

use fearless_simd::{Level, dispatch};

use super::{
    Tiles,
    tile::{HALO, SIDE, TileRows},
};
use crate::{
    budget::{Budget, Reservation},
    error::Result,
    hash::{HashMap, table_bytes},
    life::{Cell, Rect, State},
};

pub struct TileCopy {
    /// The area of each tile, and its cells.
    tiles: Vec<(Rect, TileRows)>,
    /// The index of each tile, by the corner of its area.
    by_corner: HashMap<Cell, usize>,
    memory: Reservation,
}

impl TileCopy {
    /// The result is None unless bit tiles hold the state.
    pub fn of(state: &dyn State, budget: &Budget) -> Result<Option<Self>> {
        let Some(Tiles { map, escaped, .. }) = (state as &dyn Any).downcast_ref() else { return Ok(None) };
        let (grid, count) = (&map.grid, map.grid.ids().len());
        let mut copy =
            Self { tiles: Vec::new(), by_corner: HashMap::default(), memory: budget.reservation() };
        copy.memory.grow(table_bytes::<(Cell, usize)>(count + 4 * escaped.patterns().count()))?;
        copy.memory.make_room(&mut copy.tiles, count)?;
        copy.tiles.extend(grid.ids().map(|id| (grid.rect(id), *map.live_rows(id))));
        copy.by_corner.extend(copy.tiles.iter().zip(0..).map(|((area, _), index)| (area.corner(), index)));
        for ship in escaped.patterns() {
            for area in grid.positions(ship.bounds).cells().map(|position| grid.area_at(position)) {
                let index = *copy.by_corner.entry(area.corner()).or_insert(copy.tiles.len());
                if index == copy.tiles.len() {
                    copy.memory.push(&mut copy.tiles, (area, [0; SIDE]))?;
                }
                for strip in ship.strips().filter_map(|strip| strip.clipped(area)) {
                    copy.tiles[index].1[(strip.y - area.y) as usize] |=
                        strip.bits << (strip.x - area.x) << HALO;
                }
            }
        }
        Ok(Some(copy))
    }

    /// How many cells are live in both copies, which must be from the same world.
    pub fn overlap(&self, other: &Self) -> u128 {
        dispatch!(Level::new(), _simd => self.count_overlap(other)).into()
    }

    #[inline(always)]
    fn count_overlap(&self, other: &Self) -> u64 {
        let mut count = 0;
        for (area, rows) in &self.tiles {
            let Some(&index) = other.by_corner.get(&area.corner()) else { continue };
            for (row, other_row) in rows.iter().zip(&other.tiles[index].1) {
                count += u64::from((row & other_row).count_ones());
            }
        }
        count
    }

    /// How many cells are live both here and in a state of any kind.
    pub fn overlap_with(&self, state: &dyn State) -> Result<u128> {
        let mut count = 0;
        for (area, rows) in &self.tiles {
            state.strips(*area, &mut |strip| {
                let row = rows[(strip.y - area.y) as usize] >> HALO >> (strip.x - area.x);
                count += u128::from((row & strip.bits).count_ones());
                Ok(())
            })?;
        }
        Ok(count)
    }
}

//! Reads the population, the bounds and the cells out of the tiles.

use fearless_simd::{Level, dispatch};

use super::{
    tile::{HALO, TileRows},
    tile_map::TileMap,
};
use crate::{
    error::Result,
    life::{Cell, Rect, State, Strip, StripVisitor, set_bits},
};

impl TileMap {
    fn tile_strips(&self, id: u32) -> impl Iterator<Item = Strip> {
        let (Rect { x, y, .. }, rows) = (self.rect(id), self.rows(id));
        // A mask of the live rows spares a branch for each row, which would often be mispredicted.
        let live = rows.iter().rfold(0, |live, &row| live << 1 | u64::from(row != 0));
        set_bits(live).map(move |row| Strip { x, y: y + i64::from(row), bits: rows[row as usize] >> HALO })
    }

    fn tile_bounds(&self, id: u32) -> Option<Rect> {
        let (rect, rows) = (self.rect(id), self.rows(id));
        let bits = rows.iter().fold(0, |any, row| any | row) >> HALO;
        let top = rows.iter().position(|&row| row != 0)? as i64;
        let bottom = rows.iter().rposition(|&row| row != 0)? as i64;
        Some(Rect { height: bottom - top + 1, ..Strip { x: rect.x, y: rect.y + top, bits }.bounds() })
    }
}

#[inline(always)]
fn count(tiles: &[TileRows]) -> u64 {
    let mut count = 0;
    for row in tiles.as_flattened() {
        count += u64::from(row.count_ones());
    }
    count
}

impl State for TileMap {
    fn population(&self) -> u128 {
        dispatch!(Level::new(), _simd => count(self.all_rows())).into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.ids().fold(None, |bounds: Option<Rect>, id| match bounds {
            Some(known) if known.encloses(self.rect(id)) => bounds,
            _ => bounds.into_iter().chain(self.tile_bounds(id)).reduce(Rect::union),
        })
    }

    fn background(&self) -> bool {
        self.background
    }

    fn strips(&self, within: Rect, visit: &mut StripVisitor) -> Result<()> {
        let mut visit_tile = |id| match within.encloses(self.rect(id)) {
            true => self.tile_strips(id).try_for_each(&mut *visit),
            false => self.tile_strips(id).filter_map(|strip| strip.clipped(within)).try_for_each(&mut *visit),
        };
        let first = self.position_of(within.corner());
        let last = self.position_of(Cell::new(within.right() - 1, within.bottom() - 1));
        let positions = Rect::of_cell(first).union(Rect::of_cell(last));
        if positions.size().area() < self.ids().len() as u128 {
            let positions = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
            positions.filter_map(|position| self.find(position)).try_for_each(&mut visit_tile)
        } else {
            self.ids().filter(|&id| positions.contains(self.tile(id).position)).try_for_each(&mut visit_tile)
        }
    }
}

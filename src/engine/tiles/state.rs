//! Reads the population, the bounds and the cells out of the tiles.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};

use super::{
    tile::{HALO, TileRows},
    tile_map::TileMap,
};
use crate::{
    error::Result,
    life::{Rect, State, StateVisitor, Strip, StripVisitor, set_bits},
};

impl TileMap {
    /// The cells of a tile that are in any state but 0.
    #[inline(always)]
    pub fn live_rows(&self, id: u32) -> Cow<'_, TileRows> {
        let planes = self.planes(id);
        let mut live = Cow::Borrowed(&planes[0]);
        for plane in &planes[1..] {
            live.to_mut().iter_mut().zip(plane).for_each(|(live, row)| *live |= row);
        }
        live
    }

    /// Visits the strips that overlap `within`, each with its tile and its row there. They are not clipped.
    fn each_strip(&self, within: Rect, mut visit: impl FnMut(Strip, u32, usize) -> Result<()>) -> Result<()> {
        let mut visit_tile = |id| {
            let (Rect { x, y, .. }, rows) = (self.grid.rect(id), self.live_rows(id));
            if rows.iter().fold(0, |any, row| any | row) == 0 {
                return Ok(());
            }
            // A mask of the live rows spares a branch for each row, which would often be mispredicted.
            let live = rows.iter().rfold(0, |live, &row| live << 1 | u64::from(row != 0));
            set_bits(live).try_for_each(|row| {
                visit(Strip { x, y: y + i64::from(row), bits: rows[row as usize] >> HALO }, id, row as usize)
            })
        };
        let (grid, positions) = (&self.grid, self.grid.positions(within));
        if positions.size().area() < grid.ids().len() as u128 {
            positions.cells().filter_map(|position| grid.find(position)).try_for_each(&mut visit_tile)
        } else {
            grid.ids().filter(|&id| positions.contains(grid.tile(id).position)).try_for_each(&mut visit_tile)
        }
    }

    fn tile_bounds(&self, id: u32) -> Option<Rect> {
        let (rect, rows) = (self.grid.rect(id), self.live_rows(id));
        let bits = Some(rows.iter().fold(0, |any, row| any | row) >> HALO).filter(|&bits| bits != 0)?;
        let top = rows.iter().position(|&row| row != 0)? as i64;
        let bottom = rows.iter().rposition(|&row| row != 0)? as i64;
        Some(Rect { height: bottom - top + 1, ..Strip { x: rect.x, y: rect.y + top, bits }.bounds() })
    }
}

#[inline(always)]
fn count(rows: &[u64]) -> u64 {
    let mut count = 0;
    for row in rows {
        count += u64::from(row.count_ones());
    }
    count
}

impl State for TileMap {
    fn population(&self) -> u128 {
        let count = |rows: &[u64]| u128::from(dispatch!(Level::new(), _simd => count(rows)));
        match self.states {
            2 => count(self.all_planes().as_flattened()),
            _ => self.grid.ids().map(|id| count(&*self.live_rows(id))).sum(),
        }
    }

    fn bounds(&self) -> Option<Rect> {
        // The newest tiles are mostly the outermost, and the tiles that they enclose need no look.
        self.grid.ids().rfold(None, |bounds: Option<Rect>, id| match bounds {
            Some(known) if known.encloses(self.grid.rect(id)) => bounds,
            _ => bounds.into_iter().chain(self.tile_bounds(id)).reduce(Rect::union),
        })
    }

    fn background(&self) -> bool {
        self.background
    }

    fn strips(&self, within: Rect, visit: &mut StripVisitor) -> Result<()> {
        self.each_strip(within, |strip, _, _| strip.clipped(within).map_or(Ok(()), &mut *visit))
    }

    fn strips_by_state(&self, within: Rect, visit: &mut StateVisitor) -> Result<()> {
        self.each_strip(within, |mut strip, id, row| {
            while let Some(first) = set_bits(strip.bits).next() {
                // The cells that agree with the first in every plane have its state.
                let (mut alike, mut plane_mask) = (strip.bits, 0);
                for (index, plane) in self.planes(id).iter().enumerate() {
                    let (bits, is_set) = (plane[row] >> HALO, plane[row] >> HALO >> first & 1);
                    alike &= bits ^ is_set.wrapping_sub(1);
                    plane_mask |= is_set << index;
                }
                strip.bits ^= alike;
                let state = self.state_of(plane_mask);
                Strip { bits: alike, ..strip }.clipped(within).map_or(Ok(()), |strip| visit(strip, state))?;
            }
            Ok(())
        })
    }

    fn highest_state(&self) -> u8 {
        let mut highest = 1;
        if self.states > 2 {
            _ = self.strips_by_state(Rect::EVERYWHERE, &mut |_, state| {
                highest = highest.max(state);
                Ok(())
            });
        }
        highest
    }
}

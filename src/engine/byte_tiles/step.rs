//! Computes one pass over one tile: gathers its dirty rectangle and margin into a patch, steps the patch, and
//! stores the result.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use super::tile_map::{ByteTileMap, LANES};
use crate::{
    engine::stepper::{Patch, Stepper},
    life::{Backgrounds, Cell, Rect, Strip},
};

pub struct BytePass<'a> {
    pub stepper: &'a dyn Stepper,
    pub range: i64,
    pub backgrounds: Backgrounds,
    pub generations: u64,
}

/// The work on one tile in one pass. It owns the buffer that it writes, so that any thread can run it.
pub struct TileUpdate {
    pub dirty: Rect,
    /// The cells of the whole tile as they were before the last pass. The update overwrites the dirty ones.
    pub buffer: Box<[u8]>,
    /// Set by the update: the bounds of the cells that it changed in `buffer`.
    pub changed: Option<Rect>,
}

impl TileUpdate {
    pub fn run(&mut self, map: &ByteTileMap, pass: &BytePass, patch: &mut Patch) {
        let area = self.dirty;
        gather(map, area.grown(pass.range * pass.generations as i64), patch);
        for done in 0..pass.generations {
            let seen = area.grown(pass.range * (pass.generations - 1 - done) as i64).size();
            patch.advance(
                pass.stepper,
                [seen.width as usize, seen.height as usize],
                pass.backgrounds.after(map.background, done),
            );
        }
        let cells = &mut self.buffer[map.index(area.corner())..];
        self.changed = dispatch!(Level::new(), simd => store(simd, patch, cells, map.side()));
        self.changed = self.changed.map(|changed| changed.moved(area.corner()));
    }
}

/// Copies the present cells in `window` into the patch, across tiles and across the world's edges.
fn gather(map: &ByteTileMap, window: Rect, patch: &mut Patch) {
    patch.stride = window.width as usize;
    patch.cells[..window.size().area() as usize].fill(0);
    for piece in map.world.pieces(window) {
        for position in map.positions(piece.cells).cells() {
            let Some((cells, part)) =
                map.current_cells(position).zip(map.rect(position).intersection(piece.cells))
            else {
                continue;
            };
            let index = |cell: Cell| {
                let Cell { x, y } = piece.position_of(cell) - window.corner();
                (y * window.width + x) as usize
            };
            if !piece.is_upright() {
                part.cells().for_each(|cell| patch.cells[index(cell)] = cells[map.index(cell)]);
                continue;
            }
            let to = (&mut patch.cells[index(part.corner())..], patch.stride);
            let from = (&cells[map.index(part.corner())..], map.side());
            match part.width {
                ..4 => copy_rows::<1>(from, to, part),
                4..16 => copy_rows::<4>(from, to, part),
                16..64 => copy_rows::<16>(from, to, part),
                64.. => copy_rows::<64>(from, to, part),
            }
        }
    }
}

/// Copies a rectangle of the size of `part` from one buffer to another, in columns of `N` cells. A copy of constant
/// length needs no call to `memcpy`. If the width is not a multiple of `N`, the last column overlaps the one before.
#[inline(always)]
fn copy_rows<const N: usize>(
    (from, from_stride): (&[u8], usize),
    (to, to_stride): (&mut [u8], usize),
    part: Rect,
) {
    let last = part.width as usize - N;
    for x in (0..last).step_by(N).chain([last]) {
        for y in 0..part.height as usize {
            to[y * to_stride + x..][..N].copy_from_slice(&from[y * from_stride + x..][..N]);
        }
    }
}

/// Copies the patch into `cells`, and returns the bounds of the cells that changed, relative to the patch's
/// corner.
#[inline(always)]
fn store<S: Simd>(simd: S, patch: &Patch, cells: &mut [u8], side: usize) -> Option<Rect> {
    let (lane, mut changed) = (u8x64::from_fn(simd, |lane| lane as u8), None::<Rect>);
    for x in (0..patch.width).step_by(LANES) {
        let is_inside = lane.simd_lt((patch.width - x).min(LANES) as u8);
        let (mut columns, mut top, mut bottom) = (0, usize::MAX, 0);
        for y in 0..patch.height {
            let (next, stored) =
                (&patch.cells[y * patch.stride + x..][..LANES], &mut cells[y * side + x..][..LANES]);
            let before = u8x64::from_slice(simd, stored);
            let next = is_inside.select(u8x64::from_slice(simd, next), before);
            let differences = next.simd_ne(before).to_bitmask();
            next.store_slice(stored);
            (columns, top, bottom) = if differences == 0 {
                (columns, top, bottom)
            } else {
                (columns | differences, top.min(y), y)
            };
        }
        if columns != 0 {
            let first_row = Strip { x: x as i64, y: top as i64, bits: columns }.bounds();
            let part = Rect { height: (bottom - top + 1) as i64, ..first_row };
            changed = Some(changed.map_or(part, |changed| changed.union(part)));
        }
    }
    changed
}

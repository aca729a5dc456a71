//! One pass over one tile: gather the halo, run the kernel, store the result and see what changed.

use fearless_simd::{dispatch, prelude::*, u64x8};

use super::tile::{HALO, Reach, Rows, SIDE, Shape, Tile, column_bands};
use crate::{
    engine::kernel::{Kernel, Square},
    life::low_bits,
};

pub struct Pass<'a> {
    pub generations: u32,
    pub background: bool,
    pub tiles: &'a [Tile],
    pub current: &'a [Rows],
    /// The rows to write, of the tiles from `first` on.
    pub next: &'a mut [Rows],
    pub first: u32,
}

impl Pass<'_> {
    /// Takes away the tiles before `end`, as a pass of their own.
    pub fn split_off(&mut self, end: u32) -> Self {
        let (before, rest) = std::mem::take(&mut self.next).split_at_mut((end - self.first) as usize);
        self.next = rest;
        Self { next: before, first: std::mem::replace(&mut self.first, end), ..*self }
    }
}

/// Computes the tiles of a batch, and notes the reach of the cells that differ from two passes ago.
pub fn run(kernel: &mut Kernel, pass: Pass, batch: &[u32], changes: &mut [Reach]) {
    dispatch!(kernel.level(), simd => run_with(simd, kernel, pass, batch, changes));
}

#[inline(always)]
fn run_with<S: Simd>(simd: S, kernel: &mut Kernel, pass: Pass, batch: &[u32], changes: &mut [Reach]) {
    let mut square = Square::EMPTY;
    for (&id, change) in batch.iter().zip(changes) {
        let (tile, next) = (&pass.tiles[id as usize], &mut pass.next[(id - pass.first) as usize]);
        let Shape { height, north_height, walls, .. } = tile.shape;
        *change = if [height, north_height] == [SIDE as u8; 2] && walls == Reach::NOWHERE {
            gather(simd, tile, pass.current, &mut square);
            kernel.evolve(&mut square, pass.generations as usize, HALO, pass.background);
            store(simd, &square, tile.shape, next)
        } else {
            step_irregular(simd, kernel, tile, pass.current, (pass.generations, pass.background), next)
        };
    }
}

/// Eight rows from `first_row` on, of the tiles above (0), beside (1) or below (2), joined into whole rows.
#[inline(always)]
fn joined<S: Simd>(simd: S, tile: &Tile, current: &[Rows], band: usize, first_row: usize) -> u64x8<S> {
    let mut parts = [u64x8::splat(simd, 0); 3];
    for (part, &id) in parts.iter_mut().zip(&tile.neighbors[3 * band..]) {
        *part = u64x8::from_slice(simd, &current[id as usize][first_row..first_row + 8]);
    }
    let [west, middle, east] = parts;
    (west >> u32::from(tile.shape.west_width)) | middle | (east << u32::from(tile.shape.width))
}

#[inline(always)]
fn gather<S: Simd>(simd: S, tile: &Tile, current: &[Rows], square: &mut Square) {
    let bands = square.0.as_chunks_mut().0;
    joined(simd, tile, current, 0, SIDE - HALO).store_array(&mut bands[0]);
    for i in 0..SIDE / 8 {
        joined(simd, tile, current, 1, 8 * i).store_array(&mut bands[i + 1]);
    }
    joined(simd, tile, current, 2, 0).store_array(&mut bands[7]);
}

#[inline(always)]
fn store<S: Simd>(simd: S, square: &Square, shape: Shape, next: &mut Rows) -> Reach {
    let columns = column_bands(shape);
    let nothing = u64x8::splat(simd, 0);
    let (mut top, mut anywhere, mut bottom) = (nothing, nothing, nothing);
    for (i, stored) in next.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let rows = u64x8::from_slice(simd, &square.0[HALO + 8 * i..][..8]) & columns[1];
        bottom = rows ^ u64x8::load_array_ref(simd, stored);
        top = if i == 0 { bottom } else { top };
        anywhere |= bottom;
        rows.store_array(stored);
    }
    Reach::of_bands([top, anywhere, bottom].map(|band| band.iter().fold(0, |any, row| any | row)), shape)
}

/// A tile at the edge of a finite world: it or the one above is short, or a wall keeps part of its halo dead.
#[inline(always)]
fn step_irregular<S: Simd>(
    simd: S,
    kernel: &mut Kernel,
    tile: &Tile,
    current: &[Rows],
    (generations, background): (u32, bool),
    next: &mut Rows,
) -> Reach {
    let Shape { height, north_height, walls, width, .. } = tile.shape;
    let (height, north_height) = (usize::from(height), usize::from(north_height));
    let mut square = Square::EMPTY;
    let rows = &mut square.0;
    let north_rows = north_height.min(HALO);
    joined(simd, tile, current, 0, north_height - north_rows)
        .store_slice(&mut rows[HALO - north_rows..][..8]);
    for first_row in (0..SIDE).step_by(8) {
        joined(simd, tile, current, 1, first_row).store_slice(&mut rows[HALO + first_row..][..8]);
    }
    joined(simd, tile, current, 2, 0).store_slice(&mut rows[HALO + height..][..8]);

    let before_wall = |direction, inside: usize| if walls.has(direction) { HALO + inside } else { 64 };
    let after_wall = |direction| if walls.has(direction) { HALO } else { 0 };
    let mut open = [0; 64];
    open[after_wall(Reach::NORTH)..before_wall(Reach::SOUTH, height)]
        .fill(low_bits(before_wall(Reach::EAST, width.into()) as i64) & u64::MAX << after_wall(Reach::WEST));

    let (rounds, each) = if walls == Reach::NOWHERE { (1, generations) } else { (generations, 1) };
    for round in 1..=rounds {
        let background = kernel.backgrounds.after(background, (round - 1).into());
        kernel.evolve(&mut square, each as usize, (round * each) as usize, background);
        square.0.iter_mut().zip(open).for_each(|(row, open)| *row &= open);
    }

    let mut changed = [0; SIDE];
    for ((changed, stored), row) in changed.iter_mut().zip(next).zip(&square.0[HALO..HALO + height]) {
        let row = row & column_bands(tile.shape)[1];
        *changed = row ^ std::mem::replace(stored, row);
    }
    Reach::of(&changed, tile.shape)
}

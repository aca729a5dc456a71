//! Computes one pass. For each tile it gathers the halo, runs the kernel, stores the result and sees what
//! changed.

use fearless_simd::{dispatch, prelude::*, u64x8};

use super::{
    grid::Grid,
    tile::{Directions, HALO, SIDE, Tile, TileGeometry, TileRows, column_bands},
};
use crate::{
    engine::kernel::{Kernel, Square},
    life::{Cell, Strip, low_bits},
};

/// The inputs and the output buffer of a pass, or of one thread's part of it.
pub struct Pass<'a> {
    pub generations: u32,
    pub background: bool,
    pub grid: &'a Grid,
    /// The number of planes of each tile. They lie next to each other in the buffers.
    pub planes: usize,
    pub current: &'a [TileRows],
    /// The buffers to write, starting with that of the tile whose id is `first`.
    pub next: &'a mut [TileRows],
    pub first: u32,
}

impl Pass<'_> {
    /// Splits off the tiles whose ids are below `end`, so that another thread can write them.
    pub fn split_off(&mut self, end: u32) -> Self {
        let (before, rest) =
            std::mem::take(&mut self.next).split_at_mut((end - self.first) as usize * self.planes);
        self.next = rest;
        Self { next: before, first: std::mem::replace(&mut self.first, end), ..*self }
    }

    #[inline(always)]
    fn rows(&self, id: u32, plane: usize) -> &TileRows {
        &self.current[id as usize * self.planes + plane]
    }
}

/// Computes the tiles of a batch. For each, `changes` gets the directions of the tiles that see a cell which
/// differs from two passes ago.
pub fn run(kernel: &mut Kernel, pass: Pass, batch: &[u32], changes: &mut [Directions]) {
    dispatch!(kernel.level(), simd => run_with(simd, kernel, pass, batch, changes));
}

#[inline(always)]
fn run_with<S: Simd>(simd: S, kernel: &mut Kernel, pass: Pass, batch: &[u32], changes: &mut [Directions]) {
    let mut square = Square::EMPTY;
    for (&id, change) in batch.iter().zip(changes) {
        let tile = pass.grid.tile(id);
        gather(simd, &pass, tile, 0, &mut square);
        for (index, plane) in kernel.decay.planes.iter_mut().enumerate() {
            gather(simd, &pass, tile, index + 1, plane);
        }
        let is_at_edge = tile.geometry.edges != Directions::NONE;
        if is_at_edge && pass.grid.has_seams {
            gather_across_seams(&pass, id, &mut square, &mut kernel.decay.planes);
        }
        if is_at_edge && !pass.grid.has_seams {
            evolve_beside_walls(kernel, &pass, tile.geometry, &mut square);
        } else {
            kernel.evolve(&mut square, pass.generations as usize, HALO, pass.background);
        }
        let next = &mut pass.next[(id - pass.first) as usize * pass.planes..];
        *change = store(simd, &square, tile.geometry, &mut next[0]);
        for (plane, next) in kernel.decay.planes.iter().zip(&mut next[1..]) {
            *change = change.union(store(simd, plane, tile.geometry, next));
        }
    }
}

/// Joins eight rows of three tiles that lie side by side into rows of the square.
#[inline(always)]
fn join_rows<S: Simd>(simd: S, tiles: [&TileRows; 3], geometry: TileGeometry, first_row: usize) -> u64x8<S> {
    let west = u64x8::from_slice(simd, &tiles[0][first_row..first_row + 8]);
    let middle = u64x8::from_slice(simd, &tiles[1][first_row..first_row + 8]);
    let east = u64x8::from_slice(simd, &tiles[2][first_row..first_row + 8]);
    (west >> u32::from(geometry.west_width)) | middle | (east << u32::from(geometry.width))
}

/// Fills the square with one plane of a tile, and with the halo that its linked neighbors give.
#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    pass: &Pass,
    &Tile { ref neighbors, geometry, .. }: &Tile,
    plane: usize,
    square: &mut Square,
) {
    let band = |first: usize| {
        [
            pass.rows(neighbors[first], plane),
            pass.rows(neighbors[first + 1], plane),
            pass.rows(neighbors[first + 2], plane),
        ]
    };
    let (height, north_height, rows) =
        (usize::from(geometry.height), usize::from(geometry.north_height), &mut square.0);
    // At the edge of a finite world, the tile or the one above may be short.
    let north_rows = north_height.min(HALO);
    if north_rows < HALO || height < SIDE {
        rows.fill(0);
    }
    join_rows(simd, band(0), geometry, north_height - north_rows)
        .store_slice(&mut rows[HALO - north_rows..][..8]);
    let level = band(3);
    for i in 0..SIDE / 8 {
        join_rows(simd, level, geometry, 8 * i).store_slice(&mut rows[HALO + 8 * i..][..8]);
    }
    join_rows(simd, band(6), geometry, 0).store_slice(&mut rows[HALO + height..][..8]);
}

/// Adds the part of the halo that lies across a seam, where it may be shifted, mirrored or turned.
#[inline(never)]
fn gather_across_seams(pass: &Pass, id: u32, square: &mut Square, dying: &mut [Square]) {
    let (grid, corner) = (pass.grid, pass.grid.rect(id).grown(HALO as i64).corner());
    for piece in grid.across_seams(id) {
        for source in grid.positions(piece.cells).cells().filter_map(|position| grid.find(position)) {
            let rect = grid.rect(source);
            let Some(part) = rect.intersection(piece.cells) else { continue };
            for (plane, square) in std::iter::once(&mut *square).chain(&mut *dying).enumerate() {
                let rows = &pass.rows(source, plane)[(part.y - rect.y) as usize..][..part.height as usize];
                for (y, row) in (part.y..).zip(rows) {
                    let bits = row >> HALO >> (part.x - rect.x) & low_bits(part.width);
                    let Cell { x, y: row } = piece.position_of(Cell::new(part.x, y)) - corner;
                    match piece.right.x {
                        1 => square.0[row as usize] |= bits << x,
                        -1 => square.0[row as usize] |= bits.reverse_bits() >> (63 - x),
                        _ => (Strip { x: part.x, y, bits }).cells().for_each(|cell| {
                            square.0[(piece.position_of(cell).y - corner.y) as usize] |= 1 << x;
                        }),
                    }
                }
            }
        }
    }
}

/// The kernel knows no walls, so beside one it runs a generation at a time, and the cells beyond are cleared.
#[inline(always)]
fn evolve_beside_walls(kernel: &mut Kernel, pass: &Pass, geometry: TileGeometry, square: &mut Square) {
    let TileGeometry { width, height, edges, .. } = geometry;
    let before_wall =
        |direction, inside: u8| if edges.has(direction) { HALO + usize::from(inside) } else { 64 };
    let after_wall = |direction| if edges.has(direction) { HALO } else { 0 };
    let mut inside_walls = [0; 64];
    inside_walls[after_wall(Directions::NORTH)..before_wall(Directions::SOUTH, height)].fill(
        low_bits(before_wall(Directions::EAST, width) as i64) & u64::MAX << after_wall(Directions::WEST),
    );
    for done in 0..pass.generations {
        kernel.evolve(square, 1, done as usize + 1, kernel.backgrounds.after(pass.background, done.into()));
        square.0.iter_mut().zip(inside_walls).for_each(|(row, inside)| *row &= inside);
    }
}

/// Copies the tile's part of the square into `next`, and returns the directions of the tiles that see a difference.
#[inline(always)]
fn store<S: Simd>(simd: S, square: &Square, geometry: TileGeometry, next: &mut TileRows) -> Directions {
    let columns = column_bands(geometry)[1];
    if usize::from(geometry.height) < SIDE {
        let mut changed = [0; SIDE];
        for ((changed, stored), row) in
            changed.iter_mut().zip(next).zip(&square.0[HALO..][..geometry.height.into()])
        {
            *changed = row & columns ^ std::mem::replace(stored, row & columns);
        }
        return Directions::seeing(&changed, geometry);
    }
    let nothing = u64x8::splat(simd, 0);
    let (mut top, mut anywhere, mut bottom) = (nothing, nothing, nothing);
    for (i, stored) in next.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let rows = u64x8::from_slice(simd, &square.0[HALO + 8 * i..][..8]) & columns;
        bottom = rows ^ u64x8::load_array_ref(simd, stored);
        top = if i == 0 { bottom } else { top };
        anywhere |= bottom;
        rows.store_array(stored);
    }
    Directions::seeing_bands(
        [top, anywhere, bottom].map(|band| band.iter().fold(0, |any, row| any | row)),
        geometry,
    )
}

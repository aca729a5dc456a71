//! Reading the state out of the tiles.

use fearless_simd::dispatch;

use super::{HALO, Rows, SIDE, Tiles};
use crate::life::{
    Budget, Cell, Rect, Result, State, Strip, StripVisitor,
    hash::{HashSet, table_bytes},
};

impl Tiles {
    fn tile_strips(&self, id: u32) -> impl Iterator<Item = Strip> {
        let Rect { x, y, .. } = self.grid.rect(id);
        (y..).zip(self.grid.rows(id)).filter(|&(_, &row)| row != 0).map(move |(y, row)| Strip {
            x,
            y,
            bits: row >> HALO,
        })
    }

    fn tile_bounds(&self, id: u32) -> Option<Rect> {
        let (rect, rows) = (self.grid.rect(id), self.grid.rows(id));
        let bits = rows.iter().fold(0, |any, row| any | row) >> HALO;
        let top = rows.iter().position(|&row| row != 0)? as i64;
        let bottom = rows.iter().rposition(|&row| row != 0)? as i64;
        Some(Rect { height: bottom - top + 1, ..Strip { x: rect.x, y: rect.y + top, bits }.bounds() })
    }
}

#[inline(always)]
fn count(tiles: &[Rows]) -> u64 {
    let mut count = 0;
    for row in tiles.as_flattened() {
        count += u64::from(row.count_ones());
    }
    count
}

impl State for Tiles {
    fn population(&self) -> u128 {
        dispatch!(self.kernel.level(), _simd => count(self.grid.all_rows())).into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.grid.ids().fold(None, |bounds: Option<Rect>, id| match bounds {
            Some(known) if known.encloses(self.grid.rect(id)) => bounds,
            _ => bounds.into_iter().chain(self.tile_bounds(id)).reduce(Rect::union),
        })
    }

    fn strips(&self, within: Rect, visit: &mut StripVisitor) -> Result<()> {
        let mut visit_tile =
            |id| self.tile_strips(id).filter_map(|strip| strip.clipped(within)).try_for_each(&mut *visit);
        let first = self.grid.place_of(within.corner());
        let last = self.grid.place_of(Cell::new(within.right() - 1, within.bottom() - 1));
        let places = Rect::of_cell(first).union(Rect::of_cell(last));
        if places.size().area() < self.grid.ids().len() as u128 {
            let places = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)));
            places.filter_map(|place| self.grid.find(place)).try_for_each(&mut visit_tile)
        } else {
            self.grid
                .ids()
                .filter(|&id| places.contains(self.grid.tile(id).place))
                .try_for_each(&mut visit_tile)
        }
    }
}

/// Whether a state would have many tiles with hardly a cell in each.
pub fn is_scattered(state: &dyn State, budget: &Budget) -> Result<bool> {
    const MANY_TILES: usize = 1000;
    const CELLS_PER_TILE: u128 = 3;
    let population = state.population();
    let area = state.bounds().map_or(0, |bounds| bounds.size().area());
    if population < MANY_TILES as u128 || area / (SIDE * SIDE) as u128 <= population / CELLS_PER_TILE {
        return Ok(false);
    }
    let (mut places, mut memory, mut pacer) = (HashSet::default(), budget.reservation(), budget.pacer());
    state.strips(Rect::EVERYWHERE, &mut |strip| {
        let Rect { x, y, .. } = strip.bounds();
        if places.len() == places.capacity() {
            memory.resize(table_bytes::<Cell>(places.len() + 1))?;
        }
        places.insert(Cell::new(x.div_euclid(SIDE as i64), y.div_euclid(SIDE as i64)));
        pacer.step()
    })?;
    Ok(places.len() >= MANY_TILES && population < CELLS_PER_TILE * places.len() as u128)
}

/// Whether there is memory for tiles even if every cell needs one or two of its own.
pub fn would_fit(state: &dyn State, budget: &Budget) -> bool {
    state.population().saturating_mul(6 * size_of::<Rows>() as u128) < budget.spare_memory() as u128
}

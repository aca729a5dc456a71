//! Removes small spaceships from the tiles once they have escaped, so that they need no computing.
//!
//! Now and then a *scan* divides the pattern in two. Ships that will never meet each other are one part, and
//! the *active region* is a rectangle around everything else. Whatever happens in the active region spreads by
//! at most one cell per generation. So a ship that stays outside that spread until the next scan flies as if it
//! were alone: it is erased from the tiles, and its position is calculated when it is asked for. A ship that
//! might come within the spread is drawn into the tiles again.
//!
//! ```text
//! +-----------------------------+
//! | spread until the next scan  |
//! |     +---------------+       |
//! |     | active region |    o  |      o
//! |     +---------------+    |  |      |
//! +--------------------------|--+      escaped
//!                   stays in the tiles
//! ```

use std::sync::Arc;

use super::{
    ship::{EscapedShip, ShipType, SmallPattern, TOUCH_DISTANCE},
    tile::HALO,
    tile_map::TileMap,
};
use crate::{
    budget::{Budget, Poller, Reservation},
    engine::kernel::Kernel,
    error::Result,
    hash::HashSet,
    life::{Rect, State, Strip},
};

/// Two scans are at least this many generations apart.
const MIN_SCAN_INTERVAL: usize = 64;
/// A scan visits every tile and ship. Their number, divided by this, is added to the interval between scans.
const VISITS_PER_GENERATION: usize = 16;
/// A scan compares at most (tiles + ships) x interval pairs of ships, divided by this. If there are more pairs,
/// as in a breeder, the new ships stay in the tiles.
const GENERATIONS_PER_PAIR: usize = 4;
/// While no ship has escaped, the wait for a scan is at least this. Many runs end sooner.
const WAIT_WITHOUT_SHIPS: u64 = 512;
/// A longer wait for that scan is at most the population divided by this.
const CELLS_PER_GENERATION: u128 = 64;
/// The active region grows by this much more than it must, which saves examining the cells next to it.
const REGION_MARGIN: i64 = 16;
/// The most ship types that are recognized. Life's small ships make 64, with all their phases and directions.
const MAX_SHIP_TYPES: usize = 128;

pub struct EscapedShips {
    ships: Vec<EscapedShip>,
    /// The generations since the engine started.
    pub generation: u64,
    /// Up to this generation, nothing can touch an escaped ship, and no scan is needed.
    pub safe_until: u64,
    active_region: Option<Rect>,
    ship_types: Vec<Arc<ShipType>>,
    memory: Reservation,
    poller: Poller,
}

impl EscapedShips {
    pub fn new(safe_until: u64, budget: &Budget) -> Self {
        let (ships, active_region, ship_types) = Default::default();
        Self {
            ships,
            generation: 0,
            safe_until,
            active_region,
            ship_types,
            memory: budget.reservation(),
            poller: budget.poller(),
        }
    }

    /// The generations to wait for a scan while no ship has escaped. The wait grows with the pattern, because
    /// the ships of a large young soup are only a small part of the work.
    pub fn wait_without_ships(map: &TileMap) -> u64 {
        (map.grid.ids().len() as u64)
            .min((map.population() / CELLS_PER_GENERATION) as u64)
            .max(WAIT_WITHOUT_SHIPS)
    }

    /// The present cells of each escaped ship.
    pub fn patterns(&self) -> impl Iterator<Item = SmallPattern> {
        self.ships.iter().map(|ship| ship.at(self.generation))
    }

    /// Moves ships out of the tiles and back into them, and adds the tiles that this wakes to `batch`.
    /// `is_idle` says that all tiles are asleep, and will only repeat themselves.
    pub fn scan(
        &mut self,
        map: &mut TileMap,
        batch: &mut Vec<u32>,
        kernel: &mut Kernel,
        is_idle: bool,
    ) -> Result<()> {
        let (now, already_escaped, tiles) = (self.generation, self.ships.len(), map.grid.ids().len());
        let is_in_the_way =
            |bounds: Rect| self.ships.iter().any(|ship| ship.will_touch(bounds.grown(2 * HALO as i64), now));
        if is_idle && !map.bounds().is_some_and(is_in_the_way) {
            self.safe_until = u64::MAX;
            return Ok(());
        }
        self.find_ships(map, kernel)?;
        let interval = MIN_SCAN_INTERVAL + (tiles + already_escaped) / VISITS_PER_GENERATION;
        self.drop_colliding_ships(
            already_escaped,
            (tiles + already_escaped) * interval / GENERATIONS_PER_PAIR,
        )?;

        let spread = self.active_region.map(|region| region.grown(interval as i64 + TOUCH_DISTANCE));
        for index in (0..self.ships.len()).rev() {
            let ship = &self.ships[index];
            let path = ship.envelope(now).union(ship.envelope(now + interval as u64));
            let is_clear = spread.is_none_or(|spread| spread.intersection(path).is_none());
            // Erase a newly found ship that is clear, and redraw an escaped one that no longer is.
            if is_clear != (index < already_escaped) {
                let pattern = ship.at(now);
                pattern.strips().try_for_each(|strip| map.flip(strip, 1))?;
                map.wake_around_edit(pattern.bounds, batch)?;
            }
            if !is_clear {
                self.ships.swap_remove(index);
            }
            self.poller.step()?;
        }
        let wait = if self.ships.is_empty() { Self::wait_without_ships(map) } else { 0 };
        self.safe_until = now + wait.max(interval as u64);
        Ok(())
    }

    /// Adds the ships that the tiles hold outside the active region to the list, and grows the region over all
    /// other cells.
    fn find_ships(&mut self, map: &TileMap, kernel: &mut Kernel) -> Result<()> {
        let (mut seen, known) = (HashSet::default(), self.ships.len());
        let is_in = |region: Option<Rect>, rect| region.is_some_and(|region| region.encloses(rect));
        for outside in self.active_region.map_or(vec![Rect::EVERYWHERE], |region| complement(region).into()) {
            map.strips(outside, &mut |strip: Strip| {
                for cell in strip.cells().take(if is_in(self.active_region, strip.bounds()) { 0 } else { 64 })
                {
                    if is_in(self.active_region, Rect::of_cell(cell)) || seen.contains(&cell) {
                        continue;
                    }
                    match SmallPattern::around(cell, map)?
                        .and_then(|pattern| Some((pattern, self.ship_type_of(pattern, kernel)?)))
                    {
                        Some((pattern, ship_type)) => {
                            seen.extend(pattern.strips().flat_map(Strip::cells));
                            let ship = EscapedShip {
                                ship_type,
                                corner: pattern.bounds.corner(),
                                since: self.generation,
                            };
                            self.memory.push(&mut self.ships, ship)?;
                        }
                        None => self.extend_active_region(Rect::of_cell(cell)),
                    }
                    self.poller.steps(64)?;
                }
                self.poller.step()
            })?;
        }
        for index in (known..self.ships.len()).rev() {
            if is_in(self.active_region, self.ships[index].at(self.generation).bounds) {
                self.ships.swap_remove(index);
            }
        }
        Ok(())
    }

    /// The type of ship that a pattern is, or `None` if it is no ship or too many types are known.
    fn ship_type_of(&mut self, pattern: SmallPattern, kernel: &mut Kernel) -> Option<Arc<ShipType>> {
        if let Some(known) = self.ship_types.iter().find(|ship_type| ship_type.starts_as(pattern)) {
            return Some(known.clone());
        }
        let ship_type =
            Arc::new(ShipType::of(pattern, kernel).filter(|_| self.ship_types.len() < MAX_SHIP_TYPES)?);
        self.ship_types.push(ship_type.clone());
        Some(ship_type)
    }

    /// Drops the ships from index `first` on that may meet another ship, and grows the active region over them.
    fn drop_colliding_ships(&mut self, first: usize, max_pairs: usize) -> Result<()> {
        let are_too_many = (self.ships.len() - first) * (self.ships.len() + first) / 2 > max_pairs;
        for index in (first..self.ships.len()).rev() {
            let (ship, now) = (&self.ships[index], self.generation);
            self.poller.steps(if are_too_many { 1 } else { index })?;
            if are_too_many || self.ships[..index].iter().any(|other| ship.will_meet(other, now)) {
                let bounds = self.ships.swap_remove(index).at(now).bounds;
                self.extend_active_region(bounds);
            }
        }
        Ok(())
    }

    fn extend_active_region(&mut self, rect: Rect) {
        let rect = rect.grown(REGION_MARGIN);
        self.active_region = Some(self.active_region.map_or(rect, |region| region.union(rect)));
    }
}

/// Four rectangles that together cover everything outside a region.
fn complement(region: Rect) -> [Rect; 4] {
    let all = Rect::EVERYWHERE;
    [
        Rect::from_edges(all.x, all.y, all.right(), region.y),
        Rect::from_edges(all.x, region.y, region.x, region.bottom()),
        Rect::from_edges(region.right(), region.y, all.right(), region.bottom()),
        Rect::from_edges(all.x, region.bottom(), all.right(), all.bottom()),
    ]
}

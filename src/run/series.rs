//! Computes the rows of a series, which are the population, births, deaths and bounds of a run over time.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    budget::Budget,
    engine::TileCopy,
    error::Result,
    life::{Rect, State},
    quadtree::Snapshot,
};

/// The statistics of one generation in a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Row {
    /// The generation number, which is the starting pattern's generation plus the number of generations advanced.
    pub generation: u64,
    /// The number of live cells.
    #[schema(value_type = u64)]
    pub population: u128,
    /// The number of cells that are alive now and were not in the previous row. It is 0 in the first row.
    #[schema(value_type = u64)]
    pub births: u128,
    /// The number of cells that were alive in the previous row and are not now. It is 0 in the first row.
    #[schema(value_type = u64)]
    pub deaths: u128,
    /// The smallest rectangle around the live cells, or null if there are none.
    #[schema(required = true)]
    pub bounds: Option<Rect>,
}

/// The cells of a row, in the form that is quickest to copy from the engine.
enum Cells {
    Tiles(TileCopy),
    Other(Snapshot),
}

impl Cells {
    fn of(state: &dyn State, population: u128, budget: &Budget) -> Result<Self> {
        /// Fewer cells are quicker to list than their tiles are to copy.
        const MIN_CELLS_FOR_TILES: u128 = 200;
        let tiles = if population >= MIN_CELLS_FOR_TILES { TileCopy::of(state, budget)? } else { None };
        match tiles {
            Some(tiles) => Ok(Self::Tiles(tiles)),
            None => Snapshot::of(state, budget).map(Self::Other),
        }
    }

    /// How many cells are live in both.
    fn overlap(&self, other: &Self, budget: &Budget) -> Result<u128> {
        match (self, other) {
            (Self::Tiles(one), Self::Tiles(other)) => Ok(one.overlap(other)),
            (Self::Other(one), Self::Other(other)) => one.overlap(other, budget),
            (Self::Tiles(tiles), Self::Other(cells)) | (Self::Other(cells), Self::Tiles(tiles)) => {
                tiles.overlap_with(&**cells)
            }
        }
    }
}

/// Makes the rows of a series. It keeps the cells and the population of the last row, to count births and deaths.
#[derive(Default)]
pub struct RowBuilder(Option<(Cells, u128)>);

impl RowBuilder {
    pub fn next(&mut self, state: &dyn State, generation: u64, budget: &Budget) -> Result<Row> {
        let population = state.population();
        let now = Cells::of(state, population, budget)?;
        // A snapshot finds its bounds faster than the engine, which has to look through empty tiles too.
        let bounds = if let Cells::Other(cells) = &now { cells.bounds() } else { state.bounds() };
        let (births, deaths) = match &self.0 {
            Some((before, earlier)) => {
                let survivors = before.overlap(&now, budget)?;
                (population - survivors, earlier - survivors)
            }
            None => (0, 0),
        };
        self.0 = Some((now, population));
        Ok(Row { generation, population, births, deaths, bounds })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{
        engine::{self, EngineConfig, EngineKind},
        life::{CellSet, Size, World, soup},
    };

    #[test]
    fn births_and_deaths_are_right_when_the_engine_changes_between_rows() {
        use EngineKind::{Cells, Hashlife, Tiles};
        let budget = Budget::unlimited();
        for rule in ["B3/S23", "B2-a/S12", "345/2/4"] {
            let mut seed = soup(Size::new(130, 100), 0.4, 1, &budget).unwrap();
            let (mut rows, mut before) = (RowBuilder::default(), BTreeSet::from_iter(seed.cells()));
            rows.next(&seed, 0, &budget).unwrap();
            // Under Life, the long advances let gliders escape from the tiles.
            let long = if rule == "B3/S23" { 3001 } else { 31 };
            for (kind, generations) in [(Tiles, long), (Tiles, long), (Hashlife, 1), (Cells, 2), (Tiles, 1)] {
                let config =
                    EngineConfig { kind, rule: rule.parse().unwrap(), world: World::PLANE, horizon: 0 };
                let mut engine = engine::start(config, &seed, &budget).unwrap();
                for generations in [generations, 1] {
                    engine.advance(generations).unwrap();
                    let row = rows.next(engine.state(), 0, &budget).unwrap();
                    seed = CellSet::of(engine.state(), &budget).unwrap();
                    let now = BTreeSet::from_iter(seed.cells());
                    assert_eq!(row.births, now.difference(&before).count() as u128);
                    assert_eq!(row.deaths, before.difference(&now).count() as u128);
                    before = now;
                }
            }
        }
    }
}

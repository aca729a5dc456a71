//! The numbers of a run, generation by generation.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    budget::Budget,
    error::Result,
    life::{Cell, CellSet, Rect, State},
    quadtree::Tree,
};

/// Fewer cells are listed sooner than their tree is copied.
const FEW_CELLS: u128 = 1000;

/// One generation of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct Row {
    /// The seed's own generation, plus those advanced.
    pub generation: u64,
    /// The live cells.
    #[schema(value_type = u64)]
    pub population: u128,
    /// The live cells that were not live in the row before. It is 0 in the first.
    #[schema(value_type = u64)]
    pub births: u128,
    /// The cells that were live in the row before, and are not now. It is 0 in the first.
    #[schema(value_type = u64)]
    pub deaths: u128,
    /// Around the live cells; null if there are none.
    #[schema(required = true)]
    pub bounds: Option<Rect>,
}

/// Makes rows, and remembers the cells of the last.
#[derive(Default)]
pub struct Rows(Option<(Snapshot, u128)>);

enum Snapshot {
    Listed(CellSet),
    Tree(Box<Tree>),
}

impl Rows {
    pub fn next(&mut self, state: &dyn State, generation: u64, budget: &Budget) -> Result<Row> {
        let now = match Tree::behind(state).filter(|tree| tree.population() > FEW_CELLS) {
            Some(tree) => Snapshot::Tree(Box::new(Tree::compact_copy(tree, budget)?)),
            None => Snapshot::Listed(CellSet::of(state, budget)?),
        };
        let (population, bounds) = match &now {
            Snapshot::Listed(cells) => (cells.population(), cells.bounds()),
            Snapshot::Tree(tree) => (tree.population(), tree.bounds()),
        };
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

impl Snapshot {
    fn overlap(&self, other: &Self, budget: &Budget) -> Result<u128> {
        match (self, other) {
            (Self::Listed(one), Self::Listed(other)) => {
                let different: u128 =
                    one.differences(other).map(|strip| u128::from(strip.bits.count_ones())).sum();
                Ok((one.population() + other.population() - different) / 2)
            }
            (Self::Tree(one), Self::Tree(other)) => one.overlap(other, budget),
            (Self::Tree(tree), Self::Listed(cells)) | (Self::Listed(cells), Self::Tree(tree)) => {
                tree.overlap(&Tree::copy_as(cells, Cell::ORIGIN, tree.forest.layout, budget)?, budget)
            }
        }
    }
}

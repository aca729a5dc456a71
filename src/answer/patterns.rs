//! The catalog as JSON.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    budget::Budget,
    catalog::{self, Entry},
    error::Result,
    life::CellSet,
};

/// The whole catalog, by kind and then by name.
#[derive(Serialize, ToSchema)]
pub struct Catalog {
    #[schema(value_type = Vec<Entry>)]
    patterns: &'static [Entry],
}

impl Catalog {
    pub fn whole() -> Self {
        Self { patterns: catalog::entries() }
    }
}

/// One entry of the catalog, with its cells.
#[derive(Serialize, ToSchema)]
pub struct NamedPattern {
    #[serde(flatten)]
    #[schema(value_type = Entry)]
    entry: &'static Entry,
    /// Pairs of x and y.
    cells: Vec<[i64; 2]>,
}

impl NamedPattern {
    pub fn find(name: &str) -> Result<Self> {
        let (entry, budget) = (catalog::find(name)?, Budget::unlimited());
        let cells = CellSet::of(&*entry.read(&budget)?.cells, &budget)?;
        Ok(Self { entry, cells: cells.cells().map(|cell| [cell.x, cell.y]).collect() })
    }
}

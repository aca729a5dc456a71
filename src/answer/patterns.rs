//! The catalog as JSON.

use serde::Serialize;
use utoipa::ToSchema;

use super::listed::CellList;
use crate::{
    budget::Budget,
    catalog::{self, Entry},
    error::Result,
    format::PatternFile,
    life::{CellSet, Rule},
};

/// The whole catalog, Life's patterns first, by kind and then by name.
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
    /// Pairs of x and y. With more than two states, a third number is the state.
    #[schema(value_type = Vec<Vec<i64>>)]
    cells: CellList,
}

impl NamedPattern {
    pub fn find(name: &str) -> Result<Self> {
        let (entry, budget) = (catalog::find(name)?, Budget::unlimited());
        let PatternFile { cells, about } = entry.read(&budget)?;
        Ok(Self {
            entry,
            cells: CellList::new(CellSet::of(&*cells, &budget)?, &about.rule.unwrap_or(Rule::LIFE)),
        })
    }
}

//! A rule table: in vectors if its decision tree is narrow, and else cell by cell.

mod narrow;
mod walk;

use std::sync::Arc;

use fearless_simd::Level;

use super::patch::Stepper;
use crate::life::Table;

pub fn for_table(table: &Arc<Table>, level: Level) -> Box<dyn Stepper> {
    match narrow::Narrow::of(&table.decisions, level) {
        Some(narrow) => Box::new(narrow),
        None => Box::new(walk::Walk(table.clone())),
    }
}

//! What a seed becomes.
//!
//! The search only guesses, from populations. Each guess is then proven on the cells: a cycle by a repeat of
//! the whole state, ash by parts that repeat and can never meet, and growth by slabs that drift apart.

mod ash;
mod census;
mod context;
mod cycle;
mod fate;
mod finding;
mod growth;
mod history;
mod identity;
mod names;
mod part;
mod report;
mod search;
mod slabs;
mod survey;
#[cfg(test)]
mod tests;

use crate::{
    budget::Budget,
    error::Result,
    life::{Rule, State, World},
};
pub use census::Tally;
use context::Context;
pub use fate::{Fate, Kind};
pub use report::analyze;

/// The fate that a seed reaches within `generations`.
///
/// `effort` caps the work, in about cell-generations, the same on every machine. Past it the fate is unknown.
pub fn fate(
    seed: &dyn State,
    rule: &Rule,
    world: World,
    generations: u64,
    effort: u64,
    budget: &Budget,
) -> Result<Fate> {
    search::search(&Context::new(seed, rule, world, effort, budget), generations).map(|finding| finding.fate)
}

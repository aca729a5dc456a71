//! Finds out what a seed becomes, which is called its fate.
//!
//! `search` runs the seed and watches its population. When the population repeats, or grows at an even rate, that
//! suggests a period. A suggestion is never trusted. One of three proofs must confirm it on the cells:
//!
//! | File | Proves |
//! |---|---|
//! | `cycle` | The whole state repeats, perhaps shifted: a still life, an oscillator or a spaceship. |
//! | `ash` | The state is separate objects that each repeat and can never meet. |
//! | `linear_growth` | The pattern grows in the same way forever: a gun or a puffer. |
//!
//! `report` then describes the fate. It splits ash into objects (`separation`), gives them apgcodes (`canonical`) and
//! `names`, counts them (`census`), and measures `features` such as heat and the `peak` population. If nothing was
//! proven, a `forecast` samples far generations, and `growth` estimates from these how the population grows.
//!
//! Three terms recur:
//!
//! - The **stride** is the number of generations between two samples of the population: 8, or 1 where there are no objects.
//! - A **span** is a number of generations after which something is expected to repeat. It is a multiple of the true
//!   period, which may not be known yet.
//! - **Effort** is the measure by which an analysis limits its own work. See `context`.

mod ash;
mod canonical;
mod census;
mod context;
mod cutoff;
mod cycle;
mod fate;
mod features;
mod finding;
mod forecast;
mod growth;
mod linear_growth;
mod lookahead;
mod names;
mod object;
mod peak;
mod placed;
mod population_log;
mod report;
mod rule_range;
mod search;
mod separation;
#[cfg(test)]
mod tests;
mod torus;

use crate::{
    budget::Budget,
    error::Result,
    life::{Rule, State, World},
};
pub use census::Tally;
use context::Context;
pub use fate::{Fate, Kind};
pub use growth::{Growth, Shape};
pub use lookahead::Lookahead;
pub use report::{Depth, analyze};
pub use rule_range::RuleRange;
pub use separation::KnownClusters;

/// Finds the fate that a seed reaches within `generations`, without describing it.
///
/// If that takes more than `effort`, the fate is unknown.
pub fn fate(
    seed: &dyn State,
    rule: &Rule,
    world: World,
    generations: u64,
    effort: u64,
    budget: &Budget,
) -> Result<Fate> {
    let context = Context::new(seed, rule, world, effort, budget);
    search::search(&context, &mut KnownClusters::default(), generations).map(|finding| finding.fate)
}

//! What a seed becomes.
//!
//! The search only guesses, from populations. Each guess is then proven on the cells: a cycle by a repeat of
//! the whole state, ash by parts that repeat and can never meet, and growth by slabs that drift apart.

mod ash;
mod census;
mod cycle;
mod growth;
mod history;
mod lab;
mod names;
mod part;
mod report;
mod search;
mod slabs;
mod survey;
#[cfg(test)]
mod tests;

use crate::life::{Budget, Cell, Rect, Result, Rule, State, World};
pub use census::Tally;
use lab::Lab;
pub use report::{Analysis, analyze};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    Extinct,
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Ash,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    pub kind: Kind,
    /// The first generation of the fate, counted from the seed. If unknown, the generations examined.
    pub settles_at: u64,
    /// Of a gun or puffer, that of its engine; of ash, that of what stays. Zero if unknown.
    pub period: u64,
    /// How far a spaceship or puffer moves in a period.
    pub displacement: Cell,
    /// Where the action is, without escaping ships. For what moves, at `settles_at`.
    pub core: Option<Rect>,
}

impl Fate {
    fn unknown(examined: u64) -> Self {
        Self { kind: Kind::Unknown, settles_at: examined, period: 0, displacement: Cell::ORIGIN, core: None }
    }
}

/// The fate that a seed reaches within `generations`.
///
/// `effort` caps the work, in about cell-generations, the same on every machine. Past it the fate is unknown.
pub fn fate(
    seed: &dyn State,
    rule: Rule,
    world: World,
    generations: u64,
    effort: u64,
    budget: &Budget,
) -> Result<Fate> {
    search::search(&Lab::new(seed, rule, world, effort, budget), generations).map(|finding| finding.fate)
}

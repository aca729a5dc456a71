//! Engines advance a state. They are exact and interchangeable: only their speed and memory differ.

mod cells;
mod kernel;
#[cfg(test)]
mod tests;
mod tiles;

use crate::life::{Budget, Pattern, Result, Rule, State, World};
use cells::Cells;
use kernel::Kernel;
use tiles::Tiles;

pub trait Engine: State + Send {
    /// After an error the state is unspecified.
    fn advance(&mut self, generations: u64) -> Result<()>;

    /// The algorithm now at work, never `Auto`.
    fn kind(&self) -> EngineKind;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum EngineKind {
    #[default]
    Auto,
    Cells,
    Tiles,
}

/// Starts an engine on a seed that lies inside the world.
pub fn start(
    kind: EngineKind,
    seed: &Pattern,
    rule: Rule,
    world: World,
    budget: &Budget,
) -> Result<Box<dyn Engine>> {
    let scattered = || tiles::is_scattered(seed, budget);
    if kind == EngineKind::Cells || kind == EngineKind::Auto && scattered()? {
        Ok(Box::new(Cells::new(seed, rule, world, budget)?))
    } else {
        Ok(Box::new(Tiles::new(seed, Kernel::new(&rule), world, budget)?))
    }
}

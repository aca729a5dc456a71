//! Engines advance a state. They are exact and interchangeable: only their speed and memory differ.

mod cells;
mod hashlife;
mod kernel;
#[cfg(test)]
mod tests;
mod tiles;

use crate::life::{Budget, Code, Error, Figure, Result, Rule, State, World};
use cells::Cells;
use hashlife::HashLife;
use kernel::Kernel;
use tiles::Tiles;

pub trait Engine: Send {
    fn state(&self) -> &dyn State;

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
    Hashlife,
}

/// Starts an engine on a seed that lies inside the world.
pub fn start(
    kind: EngineKind,
    seed: &Figure,
    rule: Rule,
    world: World,
    budget: &Budget,
) -> Result<Box<dyn Engine>> {
    let kind = match (kind, seed) {
        (EngineKind::Auto, Figure::Tree(_)) if world == World::Plane => EngineKind::Hashlife,
        (EngineKind::Auto, Figure::Rows(pattern)) if tiles::is_scattered(pattern, budget)? => {
            EngineKind::Cells
        }
        _ => kind,
    };
    Ok(match kind {
        EngineKind::Cells => Box::new(Cells::new(&**seed, rule, world, budget)?),
        EngineKind::Auto | EngineKind::Tiles => {
            Box::new(Tiles::new(&**seed, Kernel::new(&rule), world, budget)?)
        }
        EngineKind::Hashlife if world == World::Plane => {
            Box::new(HashLife::new(&**seed, Kernel::new(&rule), budget)?)
        }
        EngineKind::Hashlife => {
            let detail =
                format!("hashlife runs only on the plane, not in a {world}; `auto` takes every world");
            return Err(Error::new(Code::UnsupportedWorld, detail).in_field("engine"));
        }
    })
}

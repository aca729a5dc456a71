//! Engines advance a state. They are exact and interchangeable: only their speed and memory differ.

mod auto;
mod cells;
mod finite;
mod hashlife;
mod kernel;
mod lines;
#[cfg(test)]
mod tests;
mod tiles;

use crate::life::{Budget, Code, Error, Result, Rule, State, World};
use auto::Auto;
use cells::Cells;
use finite::Finite;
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

/// All that an engine needs besides its seed.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub kind: EngineKind,
    pub rule: Rule,
    pub world: World,
    /// How many generations are expected in all. It guides `auto`, and binds nothing.
    pub horizon: u64,
}

impl Recipe {
    /// The seed must lie inside the world.
    pub fn start(self, seed: &dyn State, budget: &Budget) -> Result<Box<dyn Engine>> {
        match self.world {
            World::Plane => self.plain_engine(seed, budget),
            _ => Ok(Box::new(Finite::new(seed, self, budget)?)),
        }
    }

    fn plain_engine(self, seed: &dyn State, budget: &Budget) -> Result<Box<dyn Engine>> {
        let Self { kind, rule, world, horizon } = self;
        Ok(match kind {
            EngineKind::Auto => Box::new(Auto::new(seed, rule, world, horizon, budget)?),
            EngineKind::Cells => Box::new(Cells::new(seed, rule, world, budget)?),
            EngineKind::Tiles => Box::new(Tiles::new(seed, Kernel::new(&rule), world, budget)?),
            EngineKind::Hashlife if world == World::Plane => {
                Box::new(HashLife::new(seed, Kernel::new(&rule), budget)?)
            }
            EngineKind::Hashlife => {
                let detail =
                    format!("hashlife runs only on the plane, not in a {world}; `auto` takes every world");
                return Err(Error::new(Code::UnsupportedWorld, detail).in_field("engine"));
            }
        })
    }
}

//! Makes an engine of the kind that is asked for.

use super::{
    auto::Auto,
    cells::Cells,
    hashlife::HashLife,
    interface::{Engine, EngineKind},
    kernel::Kernel,
    tiles::Tiles,
};
use crate::{
    budget::Budget,
    error::{Code, Error, Result},
    life::{Rule, State, World},
};

/// All that an engine needs besides its seed.
#[derive(Clone)]
pub struct Recipe {
    pub kind: EngineKind,
    pub rule: Rule,
    pub world: World,
    /// How many generations are expected in all. It guides `auto`, and binds nothing.
    pub horizon: u64,
}

impl Recipe {
    /// An engine that computes every generation, and looks for no cycle.
    pub(super) fn plain_engine(&self, seed: &dyn State, budget: &Budget) -> Result<Box<dyn Engine>> {
        let Self { kind, ref rule, world, horizon } = *self;
        Ok(match kind {
            EngineKind::Auto => Box::new(Auto::new(seed, rule, world, horizon, budget)?),
            EngineKind::Cells => Box::new(Cells::new(seed, rule, world, budget)?),
            EngineKind::Tiles => Box::new(Tiles::new(seed, Kernel::new(rule), world, budget)?),
            EngineKind::Hashlife if world == World::PLANE => {
                Box::new(HashLife::new(seed, Kernel::new(rule), budget)?)
            }
            EngineKind::Hashlife => {
                let detail =
                    format!("hashlife runs only on the plane, not in a {world}; `auto` takes every world");
                return Err(Error::new(Code::UnsupportedWorld, detail).in_field("engine"));
            }
        })
    }
}

//! Which engines can run a rule in a world, and how each is started.

use fearless_simd::Level;

use super::{
    byte_tiles::{self, ByteTiles},
    cells,
    hashlife::HashLife,
    interface::Engine,
    kernel::Kernel,
    stepper,
    tiles::{self, Tiles},
};
use crate::{
    budget::Budget,
    error::{Code, Error, Result},
    life::{Lifelike, Rule, State, World},
};

#[derive(Clone, Copy)]
pub struct Physics<'a> {
    pub rule: &'a Rule,
    pub world: World,
}

impl Physics<'_> {
    /// The rule, if tiles can have a bit for each cell.
    pub fn on_bits(&self) -> Option<&Lifelike> {
        self.rule.on_bits().filter(|_| self.world.is_straight())
    }

    pub fn has_cheap_bytes(self) -> bool {
        self.suits_hashlife()
            && self.on_bits().is_none()
            && byte_tiles::is_cheap(&*stepper::for_rule(self.rule, Level::new()))
    }

    pub fn suits_hashlife(self) -> bool {
        self.world == World::PLANE && self.rule.range() == 1
    }

    pub fn tiles_would_fit(self, state: &dyn State, budget: &Budget) -> bool {
        tiles::would_fit(
            state,
            self.on_bits().map_or(byte_tiles::BUFFER_BYTES, |_| tiles::BUFFER_BYTES),
            budget,
        )
    }

    pub fn cells(self, seed: &dyn State, budget: &Budget) -> Result<Box<dyn Engine>> {
        cells::start(seed, self.rule, self.world, budget)
    }

    pub fn tiles(self, seed: &dyn State, budget: &Budget) -> Result<Box<dyn Engine>> {
        Ok(match self.on_bits() {
            Some(rule) => Box::new(Tiles::new(seed, Kernel::new(rule), self.world, budget)?),
            None => Box::new(ByteTiles::new(seed, self.rule, self.world, Level::new(), budget)?),
        })
    }

    pub fn hashlife(self, seed: &dyn State, budget: &Budget) -> Result<HashLife> {
        if self.suits_hashlife() {
            return HashLife::new(seed, self.rule, Level::new(), budget);
        }
        let (code, detail) = match self.world {
            World::PLANE => {
                (Code::UnsupportedRule, "hashlife runs only rules of range 1; `auto` takes every rule".into())
            }
            world => (
                Code::UnsupportedWorld,
                format!("hashlife runs only on the plane, not in a {world}; `auto` takes every world"),
            ),
        };
        Err(Error::new(code, detail).in_field("engine"))
    }
}

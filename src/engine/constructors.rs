//! Constructs each engine in the variant that suits a rule and a world.

use fearless_simd::Level;

use super::{
    byte_tiles::{self, ByteTiles},
    cells,
    hashlife::HashLife,
    interface::Engine,
    stepper,
    tiles::{self, Tiles},
};
use crate::{
    budget::Budget,
    error::{Code, Error, Result},
    life::{State, Universe, World},
};

impl Universe<'_> {
    /// Whether HashLife would run the rule on bytes, and its stepper is one of the fast SIMD ones.
    pub(super) fn has_fast_byte_stepper(self) -> bool {
        self.supports_hashlife()
            && self.rule.as_two_state().is_none()
            && byte_tiles::is_fast(&*stepper::for_rule(self.rule, Level::new()))
    }

    /// Whether the state would fit in memory as tiles, however its cells are spread.
    pub(super) fn tiles_would_fit(self, state: &dyn State, budget: &Budget) -> bool {
        tiles::would_fit(state, self.bit_rule().map_or(byte_tiles::BUFFER_BYTES, tiles::buffer_bytes), budget)
    }

    pub(super) fn start_cells(self, seed: &dyn State, budget: &Budget) -> Result<Box<dyn Engine>> {
        cells::start(seed, self.rule, self.world, budget)
    }

    pub(super) fn start_tiles(self, seed: &dyn State, budget: &Budget) -> Result<Box<dyn Engine>> {
        Ok(match self.bit_rule() {
            Some(rule) => Box::new(Tiles::new(seed, rule, self.world, Level::new(), budget)?),
            None => Box::new(ByteTiles::new(seed, self.rule, self.world, Level::new(), budget)?),
        })
    }

    pub(super) fn start_hashlife(self, seed: &dyn State, budget: &Budget) -> Result<HashLife> {
        if self.supports_hashlife() {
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

//! The words of the field: cells, rules, worlds and states, and the budget that all long work takes.

mod budget;
mod error;
mod geometry;
pub mod hash;
mod memory;
mod pattern;
mod rule;
mod soup;
mod state;
mod wording;
mod world;

pub use budget::{Budget, Pacer, Scheduler};
pub use error::{Code, Error, Position, Result};
pub use geometry::{Cell, MAX_COORDINATE, Rect, Size};
pub use memory::{MIB, MemoryPool, Reservation};
pub use pattern::{Pattern, PatternBuilder};
pub use rule::{CENTER, Counts, Neighborhood, Rule, RuleSpec};
pub use soup::soup;
pub use state::{State, Strip, StripVisitor, low_bits, set_bits};
pub use wording::{excerpt, grouped, nearest};
pub use world::World;

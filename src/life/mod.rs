//! The words of the field: cells, rules, worlds and states, and the budget that all long work takes.

mod budget;
mod error;
mod figure;
mod geometry;
pub mod hash;
mod helpers;
mod memory;
mod outline;
mod pattern;
mod prefetch;
mod rule;
mod soup;
mod state;
mod tree;
mod wording;
mod world;

pub use budget::{Budget, Pacer, Scheduler};
pub use error::{Code, Error, Position, Result};
pub use figure::Figure;
pub use geometry::{Cell, MAX_COORDINATE, Rect, Size};
pub use helpers::{cores, helpers, together};
pub use memory::{MIB, MemoryPool, Reservation};
pub use outline::Outline;
pub use pattern::{Pattern, PatternBuilder};
pub use prefetch::prefetch;
pub use rule::{CENTER, Counts, Neighborhood, Rule, RuleSpec};
pub use soup::soup;
pub use state::{State, Strip, StripVisitor, low_bits, set_bits};
pub use tree::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, Tree};
pub use wording::{excerpt, grouped, nearest};
pub use world::World;

/// The most generations in one run.
pub const MAX_GENERATIONS: u64 = 1_000_000_000_000_000_000;

/// The highest generation that a seed may claim. A run from there still ends within an `i64`.
pub const MAX_START: u64 = 8 * MAX_GENERATIONS;

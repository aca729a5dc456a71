//! The basic types of Life, which all later modules build on.
//!
//! | File | Defines |
//! |---|---|
//! | `geometry.rs` | Cells and rectangles. *Reading order* is by row from the top, and then from the left. |
//! | `state.rs` | A *state*, the live cells of one generation, and a *strip*, up to 64 cells of a row |
//! | `cell_set/` | The simplest state, a sorted list of strips |
//! | `rule/` | A *rule*, which gives each cell's next state from its neighbors |
//! | `world/` | A *world*, the surface that cells live on, such as the plane or a torus |
//! | `universe.rs` | A *universe*, which is a rule together with a world |
//! | `outline.rs` | A state's shape, apart from its position |
//! | `soup.rs` | A *soup*, a random rectangle of cells |
//! | `catagolue.rs` | The soups that Catagolue names by an id |
//! | `symmetry.rs` | Rotations, reflections and symmetric soups |
//!
//! As in the Life literature, the number that one cell holds is also called its state. It is 0 for a dead cell and 1
//! for a live one, and some rules have up to 256.

mod catagolue;
mod cell_set;
mod geometry;
mod outline;
mod rule;
mod soup;
mod state;
mod symmetry;
mod universe;
mod world;

pub use catagolue::catagolue_soup;
pub use cell_set::{CellSet, CellSetBuilder, Union};
pub use geometry::{Cell, MAX_COORDINATE, Rect, Size};
pub use outline::Outline;
pub use rule::{
    BOUNDARY, Backgrounds, CENTER, Colors, Counts, DecisionTree, Family, Lifelike, Marks, Neighborhood,
    RULE_NAMES, Ranged, Rule, RuleSpec, StateNames, StateSet, Table, TableCompiler, TableFile, inputs,
};
pub use soup::soup;
pub use state::{State, StateVisitor, Strip, StripVisitor, count_strip_by_square, low_bits, set_bits};
pub use symmetry::{Flip, Orientation, Symmetry};
pub use universe::Universe;
pub use world::{Piece, Topology, World};

/// The most generations in one run.
pub const MAX_GENERATIONS: u64 = 1_000_000_000_000_000_000;

/// The highest generation number of a seed or an answer. It fits in an `i64`. Both have the same limit, so that every
/// answer can be sent back as a seed.
pub const MAX_GENERATION_NUMBER: u64 = 9 * MAX_GENERATIONS;

//! A set of cells, and the way to make one.

mod builder;
mod set;

pub use builder::CellSetBuilder;
pub use set::CellSet;

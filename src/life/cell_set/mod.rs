//! A set of cells, and the way to make one.

mod builder;
mod set;
mod union;

pub use builder::CellSetBuilder;
pub use set::CellSet;
pub use union::Union;

//! Rules that list what becomes of each arrangement of states.

mod built_in;
mod decisions;
pub mod inputs;
mod transitions;

pub use decisions::Decisions;
pub use transitions::{StateSet, Transitions};

/// Red, green and blue by state, as far as the rule has a wish.
pub type Colors = Vec<Option<[u8; 3]>>;

#[derive(PartialEq, Eq)]
pub struct Table {
    pub name: String,
    /// Empty space stays empty under them.
    pub decisions: Decisions,
    pub colors: Colors,
    /// The text that defines it, unless every server knows it by name.
    pub file: Option<String>,
}

//! A drawing as text, for a client to store: for each entry, a line with the command that makes it.
//!
//! The client need not understand the lines. It is told how many of them still hold, and gets the new ones.

mod read;
mod write;

pub use read::read;
pub use write::{Journal, News};

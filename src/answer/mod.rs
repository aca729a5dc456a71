//! Typed answers to a checked request, and their bytes. Every surface comes through here.

mod analyze;
mod evolve;
mod files;
mod format;
mod json;
mod listed;
mod output;
mod patterns;
mod state;

pub use analyze::{Analysis, analyze};
pub use evolve::evolve;
pub use format::Format;
pub use output::{Head, Sink, WriterSink};
pub use patterns::{Catalog, NamedPattern};
pub use state::StateAnswer;

//! Typed answers to a checked request, and their bytes. Every surface comes through here.

mod analyze;
mod evolve;
mod files;
mod format;
mod json;
mod listed;
mod losses;
mod output;
mod patterns;
mod rules;
mod state;

pub use analyze::{Analysis, analyze};
pub use evolve::evolve;
pub use format::Format;
pub use listed::CellList;
pub use output::{Head, Sink, WriterSink};
pub use patterns::{Catalog, NamedPattern};
pub use rules::{NamedRule, RuleList, Showcase};
pub use state::StateAnswer;

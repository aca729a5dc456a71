//! Computes the answer to a request and writes its bytes. The server, the command line and the library all use this
//! module.
//!
//! A *question* (`question.rs`) is one of the four things that can be asked: `evolve.rs`, `analyze.rs`, `series.rs` and
//! `census/` each answer one. `dispatch.rs` parses a request and calls the right one, and `unused.rs` warns about
//! parameters that have no effect.
//!
//! An answer has a format (`format.rs`) and is written to a *sink* (`output.rs`). `state.rs`, `cell_list.rs` and
//! `json.rs` write JSON. `files.rs` writes pattern files, and `file_warnings.rs` says what they cannot store.
//! `patterns.rs` and `rules.rs` list the built-in patterns and rules.

mod analyze;
mod cell_list;
mod census;
mod dispatch;
mod evolve;
mod file_warnings;
mod files;
mod format;
mod json;
mod output;
mod patterns;
mod question;
mod rules;
mod series;
mod state;
mod unused;

pub use analyze::Analysis;
pub use cell_list::JsonCells;
pub use census::{
    Census, CensusSettings, Find, LongLived, SeedRange, Totals, Unsettled, UnsettledKind, count_soups,
    write_soup_lines,
};
pub use evolve::evolve;
pub use format::Format;
pub use json::write_line as write_json_line;
pub use output::{Head, Sink, WriterSink};
pub use patterns::{Catalog, NamedPattern};
pub use question::Question;
pub use rules::{NamedRule, RuleList, Showcase};
pub use series::Series;
pub use state::StateAnswer;

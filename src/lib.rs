//! Conway's Game of Life as a service, and as a library.
//!
//! A [`Request`] takes the parameters of the HTTP API and writes the same bytes as its routes.
//!
//! ```
//! use lifecast::{Format, Request};
//!
//! let r_pentomino = Request::new().with_body("b2o$2o$bo!");
//! let mut json = Vec::new();
//! r_pentomino.with("generations", 1103).with("include", "none").evolve(Format::Json, &mut json)?;
//! assert!(json.starts_with(br#"{"generation":1103,"population":116,"#));
//! # Ok::<(), lifecast::Error>(())
//! ```

mod analysis;
mod catalog;
mod cli;
mod engine;
mod format;
mod http;
mod job;
mod life;
mod render;

pub use cli::main as run_command_line;
pub use job::{Format, Request};
pub use life::{Code, Error, Position};

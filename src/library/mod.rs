//! What a Rust program sees: thin types over the same steps that the routes take.

mod gif;
mod request;
mod rule;
mod simulation;

pub use self::gif::Gif;
pub use request::Request;
pub use simulation::{Simulation, SimulationBuilder};

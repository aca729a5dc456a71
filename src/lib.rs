//! x
mod engine;
mod life;

//! What a proof yields, and when it began to hold.

use super::{
    context::{Context, Outcome},
    fate::Fate,
    survey::Survey,
};
use crate::life::Cell;

pub struct Finding {
    pub fate: Fate,
    /// The objects of ash.
    pub objects: Option<Survey>,
}

impl From<Fate> for Finding {
    fn from(fate: Fate) -> Self {
        Self { fate, objects: None }
    }
}

/// The first generation from `earliest` on since which `holds` has been true of each one up to now.
pub fn holds_since(
    context: &Context,
    earliest: u64,
    now: u64,
    holds: impl Fn(u64, &[Cell]) -> bool,
) -> Outcome<u64> {
    let (mut run, mut since) = (context.replay(earliest)?, earliest);
    for generation in earliest..now {
        if !holds(generation, &context.list(run.state())?.cells) {
            since = generation + 1;
        }
        run.advance(1)?;
    }
    Ok(since)
}

//! A small analysis that tells what a seed is, and what follows from that for both length and camera.

use crate::{
    analysis::{self, Fate},
    budget::Budget,
    error::{Code, Result},
    life::Rect,
    run::Seed,
};

/// In generations and in effort: enough for the catalog's methuselahs.
const PROBE_GENERATIONS: u64 = 30_000;
const PROBE_EFFORT: u64 = 40_000_000;
/// Sparks around an object die within this many generations.
const LIFE_OF_SPARKS: u64 = 4;
/// Shows a few gliders of even a small gun.
const LEAST_STREAM_MARGIN: i64 = 12;
/// The ships of common guns take at most this many generations for a cell.
const SLOWEST_SHIP: u64 = 8;
/// Keeps the run to a large gun's first frame short.
const LONGEST_WAIT_FOR_STREAM: u64 = 1 << 20;

/// None if the seed is too large to examine.
pub fn probe(seed: &Seed, budget: &Budget) -> Result<Option<Fate>> {
    match analysis::fate(&*seed.cells, &seed.rule, seed.world, PROBE_GENERATIONS, PROBE_EFFORT, budget) {
        Err(error) if matches!(error.code(), Code::MemoryLimit | Code::CoordinateLimit) => Ok(None),
        fate => fate.map(Some),
    }
}

/// Whether a seed is its fate but for a few sparks.
pub fn is_there_from_the_start(fate: &Fate) -> bool {
    fate.settles_at <= LIFE_OF_SPARKS
}

/// How far around its machine a gun's stream is shown.
pub fn stream_margin(machine: Rect) -> i64 {
    (machine.size().longest_side() / 2).max(LEAST_STREAM_MARGIN)
}

/// A generation by which even slow ships have left the picture of a gun.
pub fn stream_flows_at(machine: Rect, fate: &Fate) -> u64 {
    let distance = (machine.size().longest_side() + 2 * stream_margin(machine)) as u64;
    let wait = distance.saturating_mul(SLOWEST_SHIP).min(LONGEST_WAIT_FOR_STREAM);
    fate.settles_at + wait.next_multiple_of(fate.period)
}

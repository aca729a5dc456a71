//! Proves that a pattern on the plane has become ash, perhaps with ships that fly apart.
//!
//! The proof has two parts. First, the state is split into objects, and each must repeat by itself within the span.
//! Second, any two objects that move differently must have a gap between them that never narrows. Then no object will
//! ever affect another.

use super::{
    context::{Context, Metered},
    fate::{Fate, Kind},
    finding::{Evidence, Finding},
    placed::{PlacedObject, consist_of, never_meet},
    population_log::PopulationLog,
    separation::Separation,
};
use crate::{
    hash::avalanche,
    life::{Cell, Rect, State, World, set_bits},
    math::lcm,
};

/// Gives the finding if the objects will never meet. They must all repeat, and come from the latest state.
pub fn prove(context: &Context, log: &PopulationLog, objects: Separation) -> Metered<Option<Finding>> {
    // Time 0 of the objects is a span from now. If a spark died on the way, a later attempt succeeds.
    if !objects.was_settled() || !never_meet(context, &objects.parts, objects.span, -(objects.span as i64))? {
        return Ok(None);
    }
    let is_wanted = log.now() >= context.shortest_exact_lifespan;
    let settles_at = if is_wanted { only_objects_since(context, log, &objects)? } else { log.now() };
    Ok(Some(finding(context, objects, settles_at)))
}

/// A quick test that all ash passes, and most other states fail. It saves most attempts at a large separation.
///
/// It adds up a hash of the 5x5 square around each live cell. The sum does not depend on where the objects are, so for
/// ash it is the same one span later.
pub fn has_same_neighborhoods_later(context: &Context, state: &dyn State, span: u64) -> Metered<bool> {
    let (mut run, mut digests) = (context.start(state)?, [0u64; 2]);
    for digest in &mut digests {
        run.advance(span)?;
        let cells = context.snapshot(run.state())?;
        for &strip in cells.as_strips() {
            let rows = cells.rows_around(strip);
            let surroundings = set_bits(strip.bits)
                .map(|bit| rows.iter().fold(0, |all, row| all << 5 | (row >> bit) as u64 & 31));
            *digest = surroundings.map(avalanche).fold(*digest, u64::wrapping_add);
        }
    }
    Ok(digests[0] == digests[1])
}

/// Finds the first generation since which the state has consisted of these objects and nothing else, as it does now.
fn only_objects_since(context: &Context, log: &PopulationLog, objects: &Separation) -> Metered<u64> {
    let (earliest, separated_at) = (log.earliest_steady(objects.span), log.now() + objects.span);
    let (mut run, mut since, populations) = (log.replay(earliest)?, None, objects.populations());
    for generation in earliest..log.now() {
        let time = generation as i64 - separated_at as i64;
        // A passing ship can still set off a spark, which shows in the population.
        if run.population != populations[time.rem_euclid(objects.span as i64) as usize] {
            since = None;
        } else if since.is_none() && consist_of(&context.list(run.state())?.cells, &objects.parts, time) {
            since = Some(generation);
            if never_meet(context, &objects.parts, objects.span, time)? {
                break;
            }
        }
        run.advance(1)?;
    }
    Ok(since.unwrap_or(log.now()))
}

/// The finding for ash. Its period and its bounds are those of the objects that do not escape.
pub fn finding(context: &Context, objects: Separation, settles_at: u64) -> Finding {
    // No ship escapes from a finite world.
    let stays = |part: &&PlacedObject| {
        context.world != World::PLANE || part.cycle().is_none_or(|cycle| !cycle.moves())
    };
    let period = match context.world {
        World::PLANE => {
            objects.parts.iter().filter(stays).filter_map(|part| Some(part.cycle()?.period)).fold(1, lcm)
        }
        _ => objects.span,
    };
    let core = objects.parts.iter().filter(stays).map(PlacedObject::bounds).reduce(Rect::union);
    let fate = Fate { kind: Kind::Ash, settles_at, period, displacement: Cell::ORIGIN, core };
    Finding { fate, evidence: Evidence::Objects(objects) }
}

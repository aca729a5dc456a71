//! Ash on the plane whose ships fly apart, so that it never repeats as a whole.

use super::{
    context::{Context, Outcome, lcm},
    fate::{Fate, Kind},
    finding::{Finding, holds_since},
    history::History,
    part::{Part, all_among, bounds, never_meet},
    survey::Survey,
};
use crate::life::{Cell, State, World};

/// Succeeds if every part of the state repeats within `span`, and no two will meet.
pub fn prove(context: &Context, history: &History, state: &dyn State, span: u64) -> Outcome<Option<Finding>> {
    let objects = Survey::of(context, &context.list(state)?.cells, span, span)?;
    let steps = objects.parts.iter().map(|part| Some((part, part.motion?.over(span))));
    let Some(steps) = steps.collect::<Option<Vec<_>>>() else { return Ok(None) };
    // What moves as one is a cycle, which the search finds by itself.
    if steps.windows(2).all(|pair| pair[0].1 == pair[1].1) || !never_meet(context, &steps)? {
        return Ok(None);
    }

    let surveyed_at = history.now() + span;
    let is_only_the_objects = |generation: u64, cells: &[Cell]| {
        let time = generation as i64 - surveyed_at as i64;
        let expected = || {
            let traces =
                objects.parts.iter().filter_map(|part| Some(part.motion?.extrapolate(&part.phases, time)));
            traces.flatten()
        };
        expected().count() == cells.len() && all_among(expected(), cells)
    };
    let settles_at = holds_since(context, history.steady_since(span), surveyed_at, is_only_the_objects)?;
    Ok(Some(finding(context, objects, settles_at)))
}

pub fn finding(context: &Context, objects: Survey, settles_at: u64) -> Finding {
    // No ship escapes from a finite world.
    let stays =
        |part: &&Part| context.world != World::PLANE || part.motion.is_none_or(|motion| !motion.moves());
    let period = match context.world {
        World::PLANE => {
            objects.parts.iter().filter(stays).filter_map(|part| Some(part.motion?.period)).fold(1, lcm)
        }
        _ => objects.span,
    };
    let core = bounds(objects.parts.iter().filter(stays).flat_map(Part::cells));
    let fate = Fate { kind: Kind::Ash, settles_at, period, displacement: Cell::ORIGIN, core };
    Finding { fate, objects: Some(objects) }
}

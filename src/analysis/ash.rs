//! Ash on the plane whose ships fly apart, so that it never repeats as a whole.

use super::{
    Fate, Kind,
    history::History,
    lab::{Lab, Outcome, lcm},
    part::{Part, all_among, bounds, never_meet},
    search::{Finding, holds_since},
    survey::Survey,
};
use crate::life::{Cell, State, World};

/// Succeeds if every part of the state repeats within `span`, and no two will meet.
pub fn prove(lab: &Lab, history: &History, state: &dyn State, span: u64) -> Outcome<Option<Finding>> {
    let objects = Survey::of(lab, &lab.list(state)?.cells, span, span)?;
    let steps = objects.parts.iter().map(|part| Some((part, part.motion?.over(span))));
    let Some(steps) = steps.collect::<Option<Vec<_>>>() else { return Ok(None) };
    // What moves as one is a cycle, which the search finds by itself.
    if steps.windows(2).all(|pair| pair[0].1 == pair[1].1) || !never_meet(lab, &steps)? {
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
    let settles_at = holds_since(lab, history.steady_since(span), surveyed_at, is_only_the_objects)?;
    Ok(Some(finding(lab, objects, settles_at)))
}

pub fn finding(lab: &Lab, objects: Survey, settles_at: u64) -> Finding {
    // No ship escapes from a finite world.
    let stays = |part: &&Part| lab.world != World::Plane || part.motion.is_none_or(|motion| !motion.moves());
    let period = match lab.world {
        World::Plane => {
            objects.parts.iter().filter(stays).filter_map(|part| Some(part.motion?.period)).fold(1, lcm)
        }
        _ => objects.span,
    };
    let core = bounds(objects.parts.iter().filter(stays).flat_map(Part::cells));
    let fate = Fate { kind: Kind::Ash, settles_at, period, displacement: Cell::ORIGIN, core };
    Finding { fate, objects: Some(objects) }
}

//! States that repeat as a whole, perhaps in another place.

use super::{
    ash,
    context::{Context, MeteredRun, Outcome},
    fate::{Fate, Kind},
    finding::Finding,
    history::History,
    survey::Survey,
};
use crate::{
    engine::{Cycle, CycleFinder},
    life::{Cell, Rect},
};

/// The cycle that a run has closed, if it has come back to the finder's snapshot.
pub fn find(context: &Context, finder: &CycleFinder, run: &MeteredRun, now: u64) -> Outcome<Option<Cycle>> {
    if !finder.resembles(run.state(), run.population.into()) {
        return Ok(None);
    }
    context.spend(run.population.into())?;
    Ok(finder.compare(run.state(), now)?)
}

/// Finds where a proven cycle begins, and whether it is one object or ash.
pub fn settle(context: &Context, history: &History, cycle: Cycle) -> Outcome<Finding> {
    let Cycle { period, drift: displacement } = cycle;
    let mut settles_at = history.steady_since(period);
    let mut run = context.replay(settles_at)?;
    let mut ahead = context.start(run.state())?;
    ahead.advance(period)?;
    while context.snapshot(&context.world.wrapped(run.state(), displacement, context.budget)?)?
        != context.snapshot(ahead.state())?
    {
        run.advance(1)?;
        ahead.advance(1)?;
        settles_at += 1;
    }

    let moves = displacement != Cell::ORIGIN;
    let mut core = run.state().bounds();
    for _ in 1..if moves { 1 } else { period } {
        ahead.advance(1)?;
        core = core.into_iter().chain(ahead.state().bounds()).reduce(Rect::union);
    }
    let kind = match period {
        _ if moves => Kind::Spaceship,
        1 => Kind::StillLife,
        _ => Kind::Oscillator,
    };
    let fate = Fate { kind, settles_at, period, displacement, core };
    if settles_at > 0 && context.classic().is_some() {
        let objects = Survey::of(context, &context.list(run.state())?.cells, period, period)?;
        // A part that does not repeat by itself trades cells with others, as a gun does with its eater.
        if objects.parts.len() > 1 && objects.parts.iter().all(|part| part.motion.is_some()) {
            return Ok(ash::finding(context, objects, settles_at));
        }
    }
    Ok(fate.into())
}

//! Runs the seed one generation at a time, until some fate is proven.

use super::{
    ash,
    context::{Context, Halt, Outcome, lcm},
    cycle,
    fate::{Fate, Kind},
    finding::Finding,
    growth,
    history::{History, Repetition},
};
use crate::{
    engine::CycleFinder,
    error::Result,
    life::{State, World},
};

/// A proof needs to watch a fate for a while, so the run may pass the limit by this and an eighth.
const GRACE: u64 = 1024;
/// An attempt at a proof is dear, so the next waits for this many generations and for a part of those run: a
/// longer one after a repetition that proved nothing, and a shorter one where there was no repetition to try.
const LEAST_WAIT: u64 = 32;
const PART_AFTER_FAILURE: u64 = 6;
const PART_WITHOUT_REPETITION: u64 = 24;
/// A population hides the periods of gliders, blinkers and others. Attempts take turns at these guesses.
const HIDDEN_PERIODS: [u64; 8] = [4, 4, 4, 24, 4, 120, 4, 840];
/// Likewise, an engine that comes back as its mirror image shows only half its period.
const HIDDEN_FACTORS: [u64; 6] = [1, 2, 1, 2, 1, 6];

pub fn search(context: &Context, limit: u64) -> Result<Finding> {
    let mut history = History::new(context.budget);
    match watch(context, limit, &mut history) {
        Ok(Some(finding)) if finding.fate.settles_at <= limit => Ok(finding),
        Ok(_) | Err(Halt::OutOfEffort) => Ok(Fate::unknown(history.now().min(limit)).into()),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn watch(context: &Context, limit: u64, history: &mut History) -> Outcome<Option<Finding>> {
    let mut run = context.start(context.seed)?;
    // One finder keeps the seed, so that one that is periodic already is known after a single period.
    let mut finders = [(); 2].map(|()| CycleFinder::new(context.world, context.budget));
    let (mut next_snapshot, mut next_attempt, mut attempts) = (0, LEAST_WAIT, 0);
    let last = limit.saturating_add(limit / 8 + GRACE);
    for now in 0..=last {
        history.record(run.population)?;
        if run.population == 0 {
            let fate = Fate { kind: Kind::Extinct, period: 1, ..Fate::unknown(now) };
            return Ok(Some(fate.into()));
        }
        for finder in &finders {
            if let Some(cycle) = cycle::find(context, finder, &run, now)? {
                return cycle::settle(context, history, cycle).map(Some);
            }
        }
        if now == next_snapshot || now == limit {
            context.spend(run.population.into())?;
            finders[usize::from(now > 0)].remember(run.state(), now)?;
            next_snapshot = if now < limit { now + now / 2 + 1 } else { u64::MAX };
        }
        if context.world == World::PLANE
            && context.classic().is_some()
            && (now == next_attempt || now == last)
        {
            let repetition = history.repetition();
            if let Some(repetition) = repetition {
                let turn = if now == last { 0 } else { attempts };
                if let Some(finding) = attempt(context, history, run.state(), repetition, turn)? {
                    return Ok(Some(finding));
                }
                attempts += 1;
            }
            next_attempt = now
                + LEAST_WAIT.max(
                    now / if repetition.is_some() { PART_AFTER_FAILURE } else { PART_WITHOUT_REPETITION },
                );
        }
        run.advance(1)?;
    }
    Ok(None)
}

/// Tries to prove one of the fates in which the state as a whole never repeats.
fn attempt(
    context: &Context,
    history: &History,
    state: &dyn State,
    repetition: Repetition,
    turn: usize,
) -> Outcome<Option<Finding>> {
    let span = match repetition.grows {
        true => lcm(repetition.period, HIDDEN_PERIODS[0]) * HIDDEN_FACTORS[turn % HIDDEN_FACTORS.len()],
        false => lcm(repetition.period, HIDDEN_PERIODS[turn % HIDDEN_PERIODS.len()]),
    };
    if span > repetition.length {
        Ok(None)
    } else if repetition.grows {
        Ok(growth::prove(context, history, state, span)?.map(Finding::from))
    } else {
        ash::prove(context, history, state, span)
    }
}

//! Finds and proves cycles, in which the whole state repeats, perhaps in another place.
//!
//! Two routes lead here. `search` tries the period that the population suggests, through [`least_cycle`]. And because a
//! population can hide a period, a [`CycleDetector`] also compares the state with a few earlier ones.

use super::{
    ash,
    context::{Context, Metered, MeteredRun},
    fate::{Fate, Kind},
    finding::{Evidence, Finding},
    population_log::PopulationLog,
    separation::{KnownClusters, Separation},
    torus::shortest_shift,
};
use crate::{
    engine::{Cycle, CycleFinder},
    life::{Cell, Rect, State, World},
    math::least_period,
};

/// Under the usual rules, the detector starts at this generation. Shorter cycles show in the population before then.
const FIRST_SNAPSHOT: u64 = 1024;
/// On the plane, the detector also waits until the run has cost this effort, or has gone an eighth of the way to its
/// limit. A soup usually settles before then, and the snapshots would cost as much as the rest of its analysis.
const EFFORT_BEFORE_SNAPSHOTS: u128 = 400_000;

/// Notices when a run comes back to an earlier state, by Richard Brent's method: it keeps one earlier state, and
/// replaces that at ever longer intervals.
///
/// The run is seen only once in each stride. To catch every period, the detector keeps all the generations of one
/// stride.
pub struct CycleDetector<'a> {
    context: &'a Context<'a>,
    /// The states from the start of the run, and the latest ones. The first are never replaced, so a seed that is
    /// periodic already is recognized after a single period.
    snapshots: [Vec<CycleFinder>; 2],
    next_snapshot: u64,
    limit: u64,
}

impl<'a> CycleDetector<'a> {
    pub fn new(context: &'a Context<'a>, limit: u64) -> Self {
        let next_snapshot =
            if context.has_objects { FIRST_SNAPSHOT.min(limit).max(context.stride()) } else { 1 };
        Self { context, snapshots: Default::default(), next_snapshot, limit }
    }

    pub fn find(&mut self, run: &MeteredRun, log: &PopulationLog) -> Metered<Option<Cycle>> {
        let now = log.now();
        let is_first = self.snapshots[0].is_empty();
        let can_wait = self.context.has_objects
            && self.context.world == World::PLANE
            && run.effort < EFFORT_BEFORE_SNAPSHOTS
            && now < self.limit / 8;
        // A pattern that keeps growing is in no cycle, and its copies would cost more and more.
        let is_due = now >= self.next_snapshot
            && !can_wait
            && (is_first || now <= FIRST_SNAPSHOT || !log.is_growing() || now >= self.limit);
        if is_due && is_first {
            self.snapshots[0] = self.snapshot(self.context.seed, 0)?;
        }
        for finder in self.snapshots.iter().flatten() {
            if let Some(cycle) = compare(self.context, finder, run, now)? {
                return Ok(least_cycle(self.context, run.state(), cycle.period)?.or(Some(cycle)));
            }
        }
        if is_due {
            self.snapshots[1].clear();
            self.snapshots[1] = self.snapshot(run.state(), now)?;
            self.next_snapshot =
                if now < self.limit { (now + now / 2 + 1).min(self.limit) } else { u64::MAX };
        }
        Ok(None)
    }

    fn snapshot(&self, state: &dyn State, now: u64) -> Metered<Vec<CycleFinder>> {
        let mut finders = vec![finder_for(self.context, state, now)?];
        if self.context.stride() > 1 {
            let mut run = self.context.start(state)?;
            for generation in now + 1..now + self.context.stride() {
                run.advance(1)?;
                finders.push(finder_for(self.context, run.state(), generation)?);
            }
        }
        Ok(finders)
    }
}

/// Makes a finder that compares later states with this one.
fn finder_for(context: &Context, state: &dyn State, generation: u64) -> Metered<CycleFinder> {
    context.spend(state.population())?;
    let mut finder = CycleFinder::new(context.world, context.budget);
    finder.remember(state, generation)?;
    Ok(finder)
}

fn compare(context: &Context, finder: &CycleFinder, run: &MeteredRun, now: u64) -> Metered<Option<Cycle>> {
    if !finder.resembles(run.state(), run.population.into()) {
        return Ok(None);
    }
    context.spend(run.population.into())?;
    Ok(finder.compare(run.state(), now)?)
}

/// Finds the shortest cycle that a state is in, if its period divides `span`.
pub fn least_cycle(context: &Context, state: &dyn State, span: u64) -> Metered<Option<Cycle>> {
    let mut run = context.start(state)?;
    let Some(torus) = context.world.torus_size() else {
        let finder = finder_for(context, state, 0)?;
        return least_period(span, |period| {
            run.go_to(period)?;
            compare(context, &finder, &run, period)
        });
    };
    let (first, population) = (context.snapshot(state)?, run.population);
    least_period(span, |period| {
        run.go_to(period)?;
        if run.population != population {
            return Ok(None);
        }
        let shift = shortest_shift(context, torus, &first, &context.snapshot(run.state())?)?;
        Ok(shift.map(|displacement| Cycle { period, displacement }))
    })
}

/// Turns a proven cycle into a finding. It finds the first generation of the cycle, and whether that is one object or
/// ash.
pub fn settle(
    context: &Context,
    known: &mut KnownClusters,
    log: &PopulationLog,
    Cycle { period, displacement }: Cycle,
) -> Metered<Finding> {
    let mut settles_at = log.earliest_steady(period);
    let mut run = log.replay(settles_at)?;
    let mut ahead = context.advanced(run.state(), period)?;
    while run.population != ahead.population
        || context.world.wrapped(run.state(), displacement, context.budget)?
            != context.snapshot(ahead.state())?
    {
        run.advance(1)?;
        ahead.advance(1)?;
        settles_at += 1;
    }

    let moves = displacement != Cell::ORIGIN;
    if settles_at > 0 && context.has_objects {
        let objects = Separation::of_small_clusters(context, known, run.state(), period)?;
        if let Some(objects) = objects.filter(Separation::is_several_objects) {
            let mut finding = ash::finding(context, objects, settles_at);
            // These are ships that circle a torus in formation. The state repeats only if it is shifted as well.
            if moves && context.world != World::PLANE {
                finding.fate.displacement = displacement;
                finding.fate.core = bounds_of_phases(&mut run, period)?;
            }
            return Ok(finding);
        }
    }
    let core = if moves { run.state().bounds() } else { bounds_of_phases(&mut ahead, period)? };
    let kind = match period {
        _ if moves => Kind::Spaceship,
        1 => Kind::StillLife,
        _ => Kind::Oscillator,
    };
    let fate = Fate { kind, settles_at, period, displacement, core };
    Ok(Finding { fate, evidence: Evidence::Cycle(context.snapshot(run.state())?) })
}

/// The bounds around the next `phases` generations of a run, counting the present one.
fn bounds_of_phases(run: &mut MeteredRun, phases: u64) -> Metered<Option<Rect>> {
    let mut bounds = run.state().bounds();
    for _ in 1..phases {
        run.advance(1)?;
        bounds = bounds.into_iter().chain(run.state().bounds()).reduce(Rect::union);
    }
    Ok(bounds)
}

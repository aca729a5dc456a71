//! Runs the seed one stride at a time, and attempts a proof whenever the population suggests a period.

use std::collections::BTreeMap;

use super::{
    ash,
    context::{Context, Metered, MeteredRun, Stop},
    cutoff::Cutoff,
    cycle::{self, CycleDetector},
    fate::{Fate, Kind},
    finding::{Evidence, Finding},
    forecast::Forecast,
    linear_growth,
    population_log::{PopulationLog, Repetition},
    separation::{KnownClusters, Separation},
};
use crate::{
    engine::EngineKind,
    error::Result,
    life::{State, Universe, World},
    math::lcm,
};

/// A fate must last a while before it can be proven. So the run may pass the limit by an eighth, and by this many
/// generations more.
const OVERRUN: u64 = 1024;
/// An attempt at a proof is costly, so the next one waits for at least this many generations.
const LEAST_WAIT: u64 = 16;
/// After a repetition that proved nothing, the wait is the length of the run divided by this.
const PART_AFTER_FAILURE: u64 = 6;
/// If there was no repetition to try, the wait is the length of the run divided by this.
const PART_WITHOUT_REPETITION: u64 = 48;
/// A separation into objects is large if its [size](Context::size_of_separation) exceeds this.
const LARGE_SEPARATION: u128 = 100_000;
/// A large separation that fails is repeated only when the run has become this many times as long.
const BACKOFF_AFTER_LARGE_SEPARATION: u64 = 3;
/// The effort for all attempts to prove a gun or a puffer together, which is about a second.
const EFFORT_FOR_GROWTH: u64 = 300_000_000;
/// The effort for each further attempt, once the total is used up.
const LEAST_EFFORT_FOR_GROWTH: u64 = 30_000_000;
/// A tree with more cells than this is not unpacked into tiles.
const MOST_CELLS_ON_TILES: u128 = 1 << 20;
/// The population does not show every period. A blinker's is constant, and a glider's repeats before the glider does.
/// So successive attempts take turns at these guesses. Each is a period that may be hidden, and a factor for the span.
const GUESSES: [(u64, u64); 8] = [(4, 1), (4, 1), (4, 2), (24, 1), (4, 1), (120, 2), (4, 6), (840, 1)];

pub fn search(context: &Context, known: &mut KnownClusters, limit: u64) -> Result<Finding> {
    let mut search = Search {
        context,
        known,
        log: PopulationLog::new(context),
        attempts: 0,
        next_separations: BTreeMap::new(),
        tried_growth: None,
        effort_for_growth: EFFORT_FOR_GROWTH,
    };
    match search.run(limit) {
        Ok(finding) => Ok(finding),
        Err(Stop::OutOfEffort) => {
            Ok(Finding { fate: Fate::unknown(search.log.now().min(limit)), evidence: Evidence::None })
        }
        Err(Stop::Failed(error)) => Err(error),
    }
}

struct Search<'a> {
    context: &'a Context<'a>,
    known: &'a mut KnownClusters,
    log: PopulationLog<'a>,
    attempts: usize,
    /// For each span whose separation is large, the generation from which it may be tried again.
    next_separations: BTreeMap<u64, u64>,
    /// The period and the first generation of the latest linear growth that led to no proof. It is not tried twice.
    tried_growth: Option<(u64, u64)>,
    effort_for_growth: u64,
}

impl Search<'_> {
    fn run(&mut self, limit: u64) -> Metered<Finding> {
        let context = self.context;
        // Only HashLife can hold the largest trees, and `auto` stays with it if the run is to be long.
        let mut run = match context.is_tree_of_over(MOST_CELLS_ON_TILES) {
            true => context.start_on(EngineKind::Auto, context.seed, limit)?,
            false => context.start(context.seed)?,
        };
        let mut cutoff = Cutoff::new(limit);
        let (mut detector, mut next_attempt) = (CycleDetector::new(context, limit), LEAST_WAIT);
        let finding = loop {
            self.log.record(&run)?;
            let now = self.log.now();
            let is_last = now >= limit.saturating_add(limit / 8 + OVERRUN)
                || cutoff.is_reached(context, &self.log, &run)?;
            if run.population == 0 && !context.rule.revives_empty_world() {
                break Some(self.extinction()?);
            }
            if let Some(cycle) = detector.find(&run, &self.log)? {
                break Some(cycle::settle(context, self.known, &self.log, cycle)?);
            }
            if context.has_objects && (now >= next_attempt || is_last) {
                let repetition = self.log.repetition();
                let part = if repetition.is_some() { PART_AFTER_FAILURE } else { PART_WITHOUT_REPETITION };
                next_attempt = now + LEAST_WAIT.max(now / part);
                if is_last {
                    (self.attempts, self.next_separations) = Default::default();
                }
                if let Some(repetition) = repetition
                    && let Some(finding) = self.attempt(run.state(), repetition)?
                {
                    break Some(finding);
                }
            }
            if is_last {
                break None;
            }
            run.advance(context.stride())?;
        };
        match finding {
            Some(finding) if finding.fate.settles_at <= limit => Ok(finding),
            _ => self.unsettled(&run, cutoff.forecast, limit),
        }
    }

    fn extinction(&self) -> Metered<Finding> {
        let mut generation = self.log.now().saturating_sub(self.context.stride());
        let mut run = self.log.replay(generation)?;
        while run.population > 0 {
            run.advance(1)?;
            generation += 1;
        }
        let fate = Fate { kind: Kind::Extinct, period: 1, ..Fate::unknown(generation) };
        Ok(Finding { fate, evidence: Evidence::None })
    }

    /// Tries to prove the fate that a repetition of the population suggests.
    fn attempt(&mut self, state: &dyn State, repetition: Repetition) -> Metered<Option<Finding>> {
        let (context, log, is_plane) = (self.context, &self.log, self.context.world == World::PLANE);
        if repetition.grows {
            let growth = Some((repetition.period, log.earliest_linear(repetition.period)));
            let can_look_ahead = Universe { rule: context.rule, world: context.world }.supports_hashlife();
            if !can_look_ahead || std::mem::replace(&mut self.tried_growth, growth) == growth {
                return Ok(None);
            }
            let (effort, left) = (self.effort_for_growth.max(LEAST_EFFORT_FOR_GROWTH), context.effort_left());
            let finding = linear_growth::prove(context, log, state, repetition.period, effort);
            self.effort_for_growth = self.effort_for_growth.saturating_sub(left - context.effort_left());
            return finding;
        }
        let (hidden, factor) = GUESSES[self.attempts % GUESSES.len()];
        let span = lcm(repetition.period, hidden) * factor;
        let span = if span <= repetition.length { span } else { repetition.period };
        self.attempts += 1;
        let is_large = context.size_of_separation(state.population(), span) > LARGE_SEPARATION;
        // Most ash is small, and splitting it at once is quicker than ruling out a cycle first.
        if is_plane && !is_large {
            let objects = Separation::of(context, self.known, &context.list(state)?.cells, span)?;
            // A seed that repeats as a whole from the start is no ash, however many objects it has.
            if objects.has_different_motions()
                || objects.is_several_objects() && log.earliest_steady(span) > 0
            {
                return ash::prove(context, log, objects);
            }
        }
        match cycle::least_cycle(context, state, span)? {
            Some(cycle) => cycle::settle(context, self.known, log, cycle).map(Some),
            None if is_plane && is_large => self.attempt_large_ash(state, span),
            None => Ok(None),
        }
    }

    fn attempt_large_ash(&mut self, state: &dyn State, span: u64) -> Metered<Option<Finding>> {
        let (context, log, next) = (self.context, &self.log, self.next_separations.entry(span).or_default());
        if log.now() < *next || !ash::has_same_neighborhoods_later(context, state, span)? {
            return Ok(None);
        }
        *next = log.now().saturating_mul(BACKOFF_AFTER_LARGE_SEPARATION);
        let objects = Separation::of(context, self.known, &context.list(state)?.cells, span)?;
        if objects.has_different_motions() { ash::prove(context, log, objects) } else { Ok(None) }
    }

    /// The finding of a search that proved nothing.
    fn unsettled(&self, run: &MeteredRun, forecast: Option<Forecast>, limit: u64) -> Metered<Finding> {
        let new_forecast = || Forecast::new(self.context, &self.log, run.state(), limit);
        let forecast = Box::new(forecast.map_or_else(new_forecast, Ok)?);
        let summary = |run: &MeteredRun| (run.state().population(), run.state().bounds());
        let (generation, (population, bounds)) = match forecast.at_limit {
            Some(at_limit) => (limit, at_limit),
            None if self.log.now() <= limit => (self.log.now(), summary(run)),
            None => (limit, summary(&self.log.replay(limit)?)),
        };
        Ok(Finding {
            fate: Fate::unknown(generation),
            evidence: Evidence::Unsettled { population, bounds, forecast },
        })
    }
}

//! Decides when the search gives up early, on a pattern that keeps growing or is huge.
//!
//! Running such a pattern to the limit could take minutes, and would most likely prove nothing. The decision goes by
//! effort and not by time, so every machine stops at the same generation.

use super::{
    context::{Context, Metered, MeteredRun},
    forecast::Forecast,
    growth::Shape,
    population_log::PopulationLog,
};
use crate::{
    hash::{HashMap, HashSet, avalanche, table_bytes},
    life::{Cell, State, World},
};

/// A pattern is first tested for an explosion at this effort, which takes about 10 ms.
const EFFORT_FOR_EXPLOSION: u128 = 4_000_000;
/// An explosion has at least this many cells. Smaller chaos often settles, or turns into puffers.
const CELLS_OF_EXPLOSION: u128 = 10_000;
/// Every pattern that does not explode is run for at least this effort, which takes 0.1 to 0.2 seconds.
const LEAST_EFFORT: u128 = 40_000_000;
/// A pattern that is still growing in this generation is forecast before the least effort is spent. It is mostly ships,
/// which take more time than their effort shows.
const OLD: u64 = 1 << 15;
/// A pattern that grows linearly may yet be a gun or a puffer, so it gets this many times the least effort.
const FOR_LINEAR: u128 = 3;
/// A huge pattern that HashLife takes to the limit with ease gets this many times the least effort.
const FOR_HUGE: u128 = 2;
/// A growing pattern that is too chaotic to forecast up to the limit gets this many times the least effort.
const FOR_CHAOS: u128 = 8;
/// A macrocell file with more cells than this is huge. It was made for HashLife, and would take a minute on tiles.
const HUGE: u128 = 50_000;

pub struct Cutoff {
    /// The generation up to which the search is asked to go.
    limit: u64,
    /// It is made when it is first needed, and the search keeps it for its finding.
    pub forecast: Option<Forecast>,
    /// The effort at which the pattern is next tested for an explosion.
    next_test: u128,
}

impl Cutoff {
    pub fn new(limit: u64) -> Self {
        Self { limit, forecast: None, next_test: EFFORT_FOR_EXPLOSION }
    }

    /// Whether the search should stop now, before its limit. It asks after each stride.
    pub fn is_reached(&mut self, context: &Context, log: &PopulationLog, run: &MeteredRun) -> Metered<bool> {
        if run.effort < EFFORT_FOR_EXPLOSION {
            return Ok(false);
        }
        let grows = log.is_growing() && context.world == World::PLANE;
        if grows && run.effort >= self.next_test {
            self.next_test = run.effort + run.effort / 2;
            let past = Forecast::from_past(log);
            if self.is_explosion(context, run, &past)? {
                self.forecast = Some(past);
                return Ok(true);
            }
        }
        let is_huge = || context.is_tree_of_over(HUGE);
        if run.effort < LEAST_EFFORT && log.now() < OLD || !(grows || is_huge()) {
            return Ok(false);
        }
        let forecast = match &mut self.forecast {
            Some(forecast) => forecast,
            none => none.insert(Forecast::new(context, log, run.state(), self.limit)?).extend(context)?,
        };
        let times = match forecast.growth().map(|growth| growth.shape) {
            _ if is_huge() && forecast.at_limit.is_some() => FOR_HUGE,
            _ if forecast.at_limit.is_none() && grows => FOR_CHAOS,
            Some(Shape::Bounded) | None => return Ok(false),
            Some(_) if forecast.rules_out_even_growth() => 0,
            Some(Shape::Linear) => FOR_LINEAR,
            Some(_) => 1,
        };
        Ok(run.effort >= times * LEAST_EFFORT)
    }

    /// Whether the pattern has far outgrown its seed, grows quadratically, and is too irregular for HashLife to look ahead.
    fn is_explosion(&self, context: &Context, run: &MeteredRun, past: &Forecast) -> Metered<bool> {
        // Growth that only fills the seed's own area says nothing about what comes after.
        let seed_area = context.seed.bounds().map_or(0, |bounds| bounds.size().area());
        let is_large = u128::from(run.population) >= CELLS_OF_EXPLOSION.max(seed_area.saturating_mul(2));
        let has_failed_to_look_ahead =
            self.forecast.as_ref().is_some_and(|forecast| forecast.at_limit.is_none());
        Ok(is_large
            && past.growth().is_some_and(|growth| growth.shape == Shape::Quadratic)
            && (has_failed_to_look_ahead || is_chaotic(context, run.state())?))
    }
}

/// Whether over half of the squares of 32x32 cells that hold live cells are different ones. In a breeder or a
/// spacefiller, the same few recur.
fn is_chaotic(context: &Context, state: &dyn State) -> Metered<bool> {
    let cells = context.snapshot(state)?;
    let (mut digests, mut memory) = (HashMap::<Cell, u64>::default(), context.budget.reservation());
    for strip in cells.as_strips() {
        for (x, bits) in [(strip.x, strip.bits as u32), (strip.x + 32, (strip.bits >> 32) as u32)] {
            if digests.len() == digests.capacity() {
                memory.resize(2 * table_bytes::<(Cell, u64)>(2 * digests.len()))?;
            }
            if bits != 0 {
                *digests.entry(Cell::new(x >> 5, strip.y >> 5)).or_default() ^=
                    avalanche((strip.y as u64 % 32) << 32 | u64::from(bits));
            }
        }
    }
    let different = HashSet::from_iter(digests.values()).len();
    Ok(2 * different > digests.len())
}

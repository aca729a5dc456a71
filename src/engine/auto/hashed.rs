//! A turn of HashLife. Every generation earns it what a direct engine would have spent, until it is broke.

use std::time::Duration;

use super::{HANDOVER_PER_CELL, LEAST_STAKE, Ledger, STAKE_OF_FUTURE};
use crate::{
    engine::{Engine, HashLife},
    life::{Budget, Result},
};

/// How many times the direct engine's time HashLife loses on chaos. Its steps are sized to be affordable even so.
const WORST_SLOWDOWN: f64 = 2.0;
/// HashLife keeps a close race, since its memo pays off later and leaving would throw it away.
const TOLERANCE: f64 = 1.2;

pub struct Hashed {
    pub engine: Box<HashLife>,
    /// What a direct engine takes for one live cell and one generation.
    direct_rate_per_cell: f64,
    /// The seconds it may still lose, and those it began with.
    credit: f64,
    stake: f64,
    /// Its last step took a fraction of the direct engine's time.
    is_far_ahead: bool,
}

impl Hashed {
    /// `direct_rate` is in seconds for a generation of the present state.
    pub fn new(engine: HashLife, direct_rate: f64, stake: f64) -> Self {
        let direct_rate_per_cell = direct_rate / engine.state().population().max(1) as f64;
        Self { engine: Box::new(engine), direct_rate_per_cell, credit: stake, stake, is_far_ahead: false }
    }

    fn population(&self) -> f64 {
        self.engine.state().population() as f64
    }

    /// Advances by up to `generations`, and says how far it went.
    pub fn advance_by_some(&mut self, generations: u64, ledger: &mut Ledger, budget: &Budget) -> Result<u64> {
        let (started, population) = (budget.spent(), self.population());
        let direct_rate = self.direct_rate_per_cell * population;
        let funds = self.credit.max(0.0) + HANDOVER_PER_CELL * population + LEAST_STAKE;
        // Few long steps cost less than many short ones.
        let risk = WORST_SLOWDOWN / if self.is_far_ahead { 64.0 } else { 1.0 };
        let affordable = ((funds / (risk * direct_rate)) as u64).max(16);
        let step = if affordable >= generations { generations } else { 1 << affordable.ilog2() };
        let done = self.leap(step, 2.0 * funds + direct_rate * step as f64, budget)?;

        let earned = self.direct_rate_per_cell * population.max(self.population()) * done as f64;
        let spent = budget.spent().saturating_sub(started).as_secs_f64();
        self.credit += TOLERANCE * earned - spent;
        self.is_far_ahead = earned > 3.0 * spent;
        ledger.hashed_generations += done;
        ledger.hashed_seconds += spent;
        Ok(done)
    }

    /// Advances by `step` if that takes no more than some seconds. Otherwise the memo may hold most of a shorter one.
    fn leap(&mut self, step: u64, seconds: f64, budget: &Budget) -> Result<u64> {
        let patience = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let part = |divisor: u64| (1 << (step / divisor).max(1).ilog2(), patience / 16);
        for (step, patience) in [(step, patience), part(2), part(8)] {
            let done = self.engine.advance_by_some(step, budget.spent().saturating_add(patience))?;
            if done > 0 {
                return Ok(done);
            }
        }
        Ok(0)
    }

    /// Says whether the turn is over, and then books the loss.
    pub fn is_broke(&mut self, ledger: &mut Ledger) -> bool {
        // Old winnings are no reason to stay once the pattern has changed.
        let future = self.direct_rate_per_cell * self.population() * ledger.ahead as f64;
        self.credit = self.credit.min(self.stake + future);
        let debt = -self.credit;
        if debt < HANDOVER_PER_CELL * self.population() + LEAST_STAKE + STAKE_OF_FUTURE * future {
            return false;
        }
        ledger.lost += self.stake + debt;
        // If tiles do not fit, this is how long until they are tried again.
        self.credit = ledger.spent;
        true
    }
}

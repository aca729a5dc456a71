//! Chooses an engine by watching the clock, and hands the state over in mid-run.
//!
//! A direct engine (`tiles`, or `cells` for scattered seeds) has a cost per generation that is easy to
//! measure. HashLife's cannot be foreseen: it may be three times worse or a million times better. So HashLife
//! gets a stake, a small share of what the direct engine would need for the whole run, and keeps the run for as
//! long as it earns that back.

mod direct;
mod hashed;

use super::{Cells, Engine, EngineKind, HashLife, Kernel, Tiles, tiles};
use crate::life::{Budget, Code, Rect, Result, Rule, State, Tree, World};
use direct::{Direct, FIRST_SLICE};
use hashed::Hashed;

/// The share of the time ahead that may be lost on trying HashLife.
const STAKE_OF_FUTURE: f64 = 0.04;
/// A smaller stake, in seconds, would go on starting up.
const LEAST_STAKE: f64 = 1e-3;
/// Rough seconds to move one live cell to another engine, and for tiles to advance a cell or a tile by one generation.
const HANDOVER_PER_CELL: f64 = 20e-9;
const TILES_PER_CELL: f64 = 0.1e-9;
const TILES_PER_TILE: f64 = 20e-9;

enum Turn {
    Direct(Direct),
    Hashed(Hashed),
}

/// The run so far and to come.
#[derive(Default)]
struct Ledger {
    /// In generations.
    ahead: u64,
    /// In seconds: all, and those that HashLife has lost.
    spent: f64,
    lost: f64,
    /// HashLife's latest turn.
    hashed_generations: u64,
    hashed_seconds: f64,
}

pub struct Auto {
    turn: Turn,
    ledger: Ledger,
    rule: Rule,
    world: World,
    budget: Budget,
}

impl Turn {
    fn tiles(state: &dyn State, rule: &Rule, world: World, budget: &Budget) -> Result<Self> {
        Ok(Self::Direct(Direct::new(Tiles::new(state, Kernel::new(rule), world, budget)?, FIRST_SLICE)))
    }

    fn hashed(state: &dyn State, rule: &Rule, direct_rate: f64, stake: f64, budget: &Budget) -> Result<Self> {
        Ok(Self::Hashed(Hashed::new(HashLife::new(state, Kernel::new(rule), budget)?, direct_rate, stake)))
    }
}

impl Auto {
    /// `horizon` is how many generations are expected in all.
    pub fn new(seed: &dyn State, rule: Rule, world: World, horizon: u64, budget: &Budget) -> Result<Self> {
        let turn = if let Some(tree) = seed.as_tree().filter(|_| world == World::Plane) {
            let rate = guess_direct_rate(tree)?;
            Turn::hashed(seed, &rule, rate, STAKE_OF_FUTURE * rate * horizon as f64, budget)?
        } else if tiles::is_scattered(seed, budget)? {
            Turn::Direct(Direct::new(Cells::new(seed, rule, world, budget)?, 2))
        } else {
            Turn::tiles(seed, &rule, world, budget)?
        };
        let ledger = Ledger { ahead: horizon, ..Ledger::default() };
        Ok(Self { turn, ledger, rule, world, budget: budget.clone() })
    }

    /// The next turn, if the present one should end.
    fn successor(&mut self) -> Option<Result<Turn>> {
        let Self { turn, ledger, rule, world, budget } = self;
        match turn {
            Turn::Direct(direct) => {
                let (measure, state) = (direct.end_slice()?, direct.engine.state());
                if direct.engine.kind() == EngineKind::Cells && tiles::would_fit(state, budget) {
                    return Some(Turn::tiles(state, rule, *world, budget));
                }
                let stake = measure.stake(ledger).filter(|_| *world == World::Plane)?;
                (ledger.hashed_generations, ledger.hashed_seconds) = (0, 0.0);
                Some(Turn::hashed(state, rule, measure.rate, stake, budget))
            }
            Turn::Hashed(hashed) => {
                hashed.is_broke(ledger).then(|| Turn::tiles(hashed.engine.state(), rule, *world, budget))
            }
        }
    }

    /// Hands over to the other kind of engine now.
    #[cfg(test)]
    pub fn switch(&mut self) {
        self.turn = match self.turn {
            Turn::Direct(_) if self.world == World::Plane => {
                Turn::hashed(self.state(), &self.rule, 0.0, 1.0, &self.budget)
            }
            _ => Turn::tiles(self.state(), &self.rule, self.world, &self.budget),
        }
        .unwrap();
    }

    fn engine(&self) -> &dyn Engine {
        match &self.turn {
            Turn::Direct(direct) => &*direct.engine,
            Turn::Hashed(hashed) => &*hashed.engine,
        }
    }
}

/// What tiles would take for a generation of a tree, which is not expanded to find out.
fn guess_direct_rate(tree: &Tree) -> Result<f64> {
    const LEVEL: u32 = 6;
    const MOST_CELLS_TO_WALK: u128 = 1 << 20;
    let mut tiles = 0.0;
    if tree.population() < MOST_CELLS_TO_WALK {
        let everywhere = Rect::new(-(1 << 61), -(1 << 61), 1 << 62, 1 << 62).moved(Tree::GRID_ORIGIN);
        tree.tally(everywhere, LEVEL, &mut |_, _| {
            tiles += 1.0;
            Ok(())
        })?;
    }
    Ok((TILES_PER_TILE * tiles).max(TILES_PER_CELL * tree.population() as f64))
}

impl Engine for Auto {
    fn advance(&mut self, mut generations: u64) -> Result<()> {
        self.ledger.ahead = self.ledger.ahead.max(generations);
        while generations > 0 {
            match self.successor() {
                Some(Err(error)) if matches!(error.code(), Code::MemoryLimit | Code::Busy) => {
                    self.ledger.lost += self.ledger.spent;
                }
                Some(successor) => self.turn = successor?,
                None => {}
            }
            let started = self.budget.spent();
            let done = match &mut self.turn {
                Turn::Direct(direct) => direct.advance_by_some(generations, &self.budget)?,
                Turn::Hashed(hashed) => {
                    hashed.advance_by_some(generations, &mut self.ledger, &self.budget)?
                }
            };
            self.ledger.spent += self.budget.spent().saturating_sub(started).as_secs_f64();
            self.ledger.ahead -= done;
            generations -= done;
        }
        Ok(())
    }

    fn state(&self) -> &dyn State {
        self.engine().state()
    }

    fn kind(&self) -> EngineKind {
        self.engine().kind()
    }
}

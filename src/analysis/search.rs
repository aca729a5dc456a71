//! Runs the seed one generation at a time, until some fate is proven.

use super::{
    Fate, Kind, ash,
    cycle::{self, Snapshot},
    growth,
    history::{History, Rhythm},
    lab::{Halt, Lab, Outcome, lcm},
    survey::Survey,
};
use crate::life::{Cell, Result, State, World};

/// A proof needs to watch a fate for a while, so the run may pass the limit by this and an eighth.
const GRACE: u64 = 1024;
const LEAST_WAIT: u64 = 32;
/// A population hides the periods of gliders, blinkers and others. Attempts take turns at these guesses.
const HIDDEN_PERIODS: [u64; 8] = [4, 4, 4, 24, 4, 120, 4, 840];
/// Likewise, an engine that comes back as its mirror image shows only half its period.
const HIDDEN_FACTORS: [u64; 6] = [1, 2, 1, 2, 1, 6];

pub struct Finding {
    pub fate: Fate,
    /// The objects of ash.
    pub objects: Option<Survey>,
}

impl From<Fate> for Finding {
    fn from(fate: Fate) -> Self {
        Self { fate, objects: None }
    }
}

pub fn search(lab: &Lab, limit: u64) -> Result<Finding> {
    let mut history = History::new(lab.budget);
    match watch(lab, limit, &mut history) {
        Ok(Some(finding)) if finding.fate.settles_at <= limit => Ok(finding),
        Ok(_) | Err(Halt::OutOfEffort) => Ok(Fate::unknown(history.now().min(limit)).into()),
        Err(Halt::Failed(error)) => Err(error),
    }
}

fn watch(lab: &Lab, limit: u64, history: &mut History) -> Outcome<Option<Finding>> {
    let mut run = lab.start(lab.seed)?;
    // The seed stays, so that one that is periodic already is known after a single period.
    let mut snapshots: Vec<Snapshot> = Vec::new();
    let (mut next_snapshot, mut next_attempt, mut attempts) = (0, LEAST_WAIT, 0);
    let last = limit.saturating_add(limit / 8 + GRACE);
    for now in 0..=last {
        history.record(run.population)?;
        if run.population == 0 {
            let fate = Fate { kind: Kind::Extinct, period: 1, ..Fate::unknown(now) };
            return Ok(Some(fate.into()));
        }
        for snapshot in &snapshots {
            if let Some(drift) = snapshot.drift_to(&run, lab)? {
                return cycle::settle(lab, history, now - snapshot.generation, drift).map(Some);
            }
        }
        if now == next_snapshot || now == limit {
            snapshots.truncate(1);
            snapshots.push(Snapshot::of(&run, now, lab)?);
            next_snapshot = if now < limit { now + now / 2 + 1 } else { u64::MAX };
        }
        if lab.world == World::Plane && (now == next_attempt || now == last) {
            let rhythm = history.rhythm();
            if let Some(rhythm) = rhythm {
                let turn = if now == last { 0 } else { attempts };
                if let Some(finding) = attempt(lab, history, run.state(), rhythm, turn)? {
                    return Ok(Some(finding));
                }
                attempts += 1;
            }
            next_attempt = now + LEAST_WAIT.max(now / if rhythm.is_some() { 6 } else { 24 });
        }
        run.advance(1)?;
    }
    Ok(None)
}

/// Tries to prove one of the fates in which the state as a whole never repeats.
fn attempt(
    lab: &Lab,
    history: &History,
    state: &dyn State,
    rhythm: Rhythm,
    turn: usize,
) -> Outcome<Option<Finding>> {
    let span = match rhythm.grows {
        true => lcm(rhythm.period, HIDDEN_PERIODS[0]) * HIDDEN_FACTORS[turn % HIDDEN_FACTORS.len()],
        false => lcm(rhythm.period, HIDDEN_PERIODS[turn % HIDDEN_PERIODS.len()]),
    };
    if span > rhythm.length {
        Ok(None)
    } else if rhythm.grows {
        Ok(growth::prove(lab, history, state, span)?.map(Finding::from))
    } else {
        ash::prove(lab, history, state, span)
    }
}

/// The first generation from `earliest` on since which `holds` has been true of each one up to now.
pub fn holds_since(lab: &Lab, earliest: u64, now: u64, holds: impl Fn(u64, &[Cell]) -> bool) -> Outcome<u64> {
    let (mut run, mut since) = (lab.replay(earliest)?, earliest);
    for generation in earliest..now {
        if !holds(generation, &lab.list(run.state())?.cells) {
            since = generation + 1;
        }
        run.advance(1)?;
    }
    Ok(since)
}

//! An object at its place in the world, and the test that two such objects never meet.

use std::sync::Arc;

use super::{
    context::{Context, Metered},
    object::{AXES, Object},
};
use crate::{
    engine::Cycle,
    life::{Cell, Rect},
};

pub struct PlacedObject {
    pub object: Arc<Object>,
    pub offset: Cell,
}

impl PlacedObject {
    pub fn cycle(&self) -> Option<Cycle> {
        self.object.cycle
    }

    /// The cells and their states at any time, which may be negative. An object that does not repeat has only time 0.
    pub fn at(&self, time: i64) -> impl Iterator<Item = (Cell, u8)> + Clone {
        let period = self.object.phases.len() as i64;
        let travelled =
            self.cycle().map_or(Cell::ORIGIN, |cycle| cycle.displacement.times(time.div_euclid(period)));
        let offset = self.offset + travelled;
        self.object.phases[time.rem_euclid(period) as usize]
            .iter()
            .map(move |&(cell, state)| (cell + offset, state))
    }

    /// The bounds around all its cells during the span.
    pub fn bounds(&self) -> Rect {
        let [(left, right), (top, bottom), ..] = self.extents(Cell::ORIGIN);
        Rect::from_edges(left, top, right + 1, bottom + 1)
    }

    fn extents(&self, travelled: Cell) -> [(i64, i64); AXES.len()] {
        std::array::from_fn(|axis| {
            let ((least, greatest), offset) =
                (self.object.extents[axis], AXES[axis].dot(self.offset + travelled));
            (least + offset, greatest + offset)
        })
    }
}

/// Whether some sorted cells are exactly those that the objects have at a time.
pub fn consist_of(cells: &[(Cell, u8)], parts: &[PlacedObject], time: i64) -> bool {
    let mut own = parts.iter().flat_map(|part| part.at(time));
    own.try_fold(0, |count, cell| cells.binary_search(&cell).ok().map(|_| count + 1)) == Some(cells.len())
}

/// Where an object is during a span, and how far it moves in one.
struct Trajectory {
    extents: [(i64, i64); AXES.len()],
    step: Cell,
}

impl Trajectory {
    /// Whether, along some axis, one object is behind the other and no faster, with a gap too wide for them to share a
    /// neighbor.
    fn avoids(&self, other: &Self, reach: i64) -> bool {
        let trails = |rear: &Self, front: &Self, axis: usize| {
            rear.extents[axis].1 + reach * AXES[axis].taxicab() < front.extents[axis].0
                && AXES[axis].dot(rear.step) <= AXES[axis].dot(front.step)
        };
        (0..AXES.len()).any(|axis| trails(self, other, axis) || trails(other, self, axis))
    }
}

/// Whether some repeating objects stay clear of each other forever, from a time on that may be negative.
///
/// Objects that move alike need no test, because the separation has already seen all that they will ever do to each
/// other.
pub fn never_meet(context: &Context, parts: &[PlacedObject], span: u64, from: i64) -> Metered<bool> {
    let _memory = context.budget.reserve(parts.len() * size_of::<Trajectory>())?;
    let trajectory = |part: &PlacedObject| {
        let step = part.cycle().map_or(Cell::ORIGIN, |cycle| cycle.displacement_in(span));
        Trajectory { extents: part.extents(step.times(from.div_euclid(span as i64))), step }
    };
    let (trajectories, reach) = (Vec::from_iter(parts.iter().map(trajectory)), context.reach());
    for ship in trajectories.iter().filter(|trajectory| trajectory.step != Cell::ORIGIN) {
        context.spend(trajectories.len() as u128)?;
        if !trajectories.iter().all(|other| ship.step == other.step || ship.avoids(other, reach)) {
            return Ok(false);
        }
    }
    Ok(true)
}

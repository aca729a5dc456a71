//! An object is a group of cells that evolves as if it were alone. It has no place here; see `placed` for that.

use std::sync::{Arc, OnceLock};

use super::context::{Context, Metered};
use crate::{
    budget::Reservation,
    engine::{Cycle, displacement_between},
    life::{Cell, Outline, Rect},
    math::least_period,
};

/// The directions along which the gaps between objects are measured.
pub const AXES: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, 1), Cell::new(1, -1)];

pub struct Object {
    /// The sorted cells, with their states, in each generation of a period. An object that does not repeat has only its
    /// first generation.
    pub phases: Vec<Vec<(Cell, u8)>>,
    /// How the object repeats, if its period divides the span.
    pub cycle: Option<Cycle>,
    /// On each axis, the least and the greatest position of its cells during the span.
    pub extents: [(i64, i64); AXES.len()],
    /// It is computed when first needed, and shared by objects of the same shape.
    pub apgcode: Arc<OnceLock<Option<String>>>,
}

impl Object {
    /// `phases` has the cells of each generation of a span, with both ends included.
    pub fn new(mut phases: Vec<Vec<(Cell, u8)>>, context: &Context) -> Metered<Self> {
        let extents = AXES.map(|axis| {
            let positions = phases.iter().flatten().map(|&(cell, _)| axis.dot(cell));
            (positions.clone().min().unwrap_or(0), positions.max().unwrap_or(0))
        });
        let cycle = find_cycle(&phases, context)?;
        phases.truncate(cycle.map_or(1, |cycle| cycle.period as usize));
        phases.shrink_to_fit();
        Ok(Self { phases, cycle, extents, apgcode: Arc::default() })
    }

    pub fn bytes(&self) -> usize {
        let phase = |cells: &Vec<_>| size_of_val(cells) + cells.capacity() * size_of::<(Cell, u8)>();
        size_of::<Self>() + self.phases.iter().map(phase).sum::<usize>()
    }
}

fn find_cycle(phases: &[Vec<(Cell, u8)>], context: &Context) -> Metered<Option<Cycle>> {
    let outline =
        |cells: &[(Cell, u8)]| Outline::of(&context.cell_set(cells)?, context.world, context.budget);
    let first = outline(&phases[0])?;
    least_period(phases.len() as u64 - 1, |period| {
        let later = &phases[period as usize];
        if later.len() != phases[0].len() {
            return Ok(None);
        }
        Ok(displacement_between(&first, &outline(later)?, context.world)
            .map(|displacement| Cycle { period, displacement }))
    })
}

/// The objects in a group of nearby cells that nothing else comes near.
pub struct Cluster {
    pub objects: Vec<Arc<Object>>,
    /// The cells that were live at any time during the two spans for which it was followed.
    pub envelope: Vec<Cell>,
    /// The bounds of the envelope.
    pub bounds: Rect,
    /// Whether its first cells, a span before time 0 of the objects, were already those objects.
    pub was_settled: bool,
    pub memory: Reservation,
}

//! One part of a state, followed through some generations, and whether two parts can ever meet.

use super::context::{Context, Outcome};
use crate::{
    engine::drift,
    life::{Cell, Outline, Rect},
};

/// The directions along which things are told apart.
pub const AXES: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(1, 1), Cell::new(1, -1)];

pub fn along(axis: Cell, cell: Cell) -> i64 {
    axis.x * cell.x + axis.y * cell.y
}

/// How far along an axis an influence can travel in one generation.
pub fn light_speed(axis: Cell) -> i64 {
    axis.x.abs() + axis.y.abs()
}

pub fn times(offset: Cell, factor: i64) -> Cell {
    Cell::new(offset.x * factor, offset.y * factor)
}

pub fn bounds(cells: impl Iterator<Item = Cell>) -> Option<Rect> {
    cells.map(Rect::of_cell).reduce(Rect::union)
}

pub fn all_among(mut cells: impl Iterator<Item = Cell>, sorted: &[Cell]) -> bool {
    cells.all(|cell| sorted.binary_search(&cell).is_ok())
}

#[derive(Clone, Copy)]
pub struct Motion {
    pub period: u64,
    pub displacement: Cell,
}

impl Motion {
    pub fn moves(self) -> bool {
        self.displacement != Cell::ORIGIN
    }

    pub fn over(self, generations: u64) -> Cell {
        times(self.displacement, (generations / self.period) as i64)
    }

    /// The cells at any time, past ones too, given the phases of one period from time zero.
    pub fn extrapolate(self, phases: &[Vec<Cell>], time: i64) -> impl Iterator<Item = Cell> {
        let period = self.period as i64;
        let offset = times(self.displacement, time.div_euclid(period));
        phases[time.rem_euclid(period) as usize].iter().map(move |&cell| cell + offset)
    }
}

pub struct Part {
    /// The sorted cells of each generation of a span, both ends included.
    pub phases: Vec<Vec<Cell>>,
    /// How it repeats, if its period divides the span.
    pub motion: Option<Motion>,
}

impl Part {
    pub fn new(phases: Vec<Vec<Cell>>, context: &Context) -> Outcome<Self> {
        let outline = |cells: &[Cell]| Outline::of(&context.cell_set(cells)?, context.world, context.budget);
        let (first, span) = (outline(&phases[0])?, phases.len() - 1);
        for period in (1..=span).filter(|&period| span.is_multiple_of(period)) {
            if phases[period].len() == phases[0].len()
                && let Some(displacement) = drift(&first, &outline(&phases[period])?, context.world)
            {
                return Ok(Self { phases, motion: Some(Motion { period: period as u64, displacement }) });
            }
        }
        Ok(Self { phases, motion: None })
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.phases.iter().flatten().copied()
    }
}

/// On each axis, the least and greatest position of some cells during a span, and of their moves per span.
pub struct Course {
    positions: [(i64, i64); AXES.len()],
    moves: [(i64, i64); AXES.len()],
}

impl Course {
    pub fn new(cells: impl Iterator<Item = Cell> + Clone, moves: &[Cell]) -> Self {
        fn extremes(cells: impl Iterator<Item = Cell> + Clone) -> [(i64, i64); AXES.len()] {
            AXES.map(|axis| {
                let positions = cells.clone().map(|cell| along(axis, cell));
                (positions.clone().min().unwrap_or(0), positions.max().unwrap_or(0))
            })
        }
        Self { positions: extremes(cells), moves: extremes(moves.iter().copied()) }
    }

    /// Whether a gap that no influence crosses lies between the two, and never narrows.
    pub fn avoids(&self, other: &Self) -> bool {
        let trails = |rear: &Self, front: &Self, axis: usize| {
            rear.positions[axis].1 + 2 * light_speed(AXES[axis]) < front.positions[axis].0
                && rear.moves[axis].1 <= front.moves[axis].0
        };
        (0..AXES.len()).any(|axis| trails(self, other, axis) || trails(other, self, axis))
    }
}

/// Whether parts that repeat, each with its move per span, stay clear of each other forever.
///
/// Those that move alike need no test: the survey has seen all that they will ever do to each other.
pub fn never_meet(context: &Context, parts: &[(&Part, Cell)]) -> Outcome<bool> {
    let _memory = context.budget.reserve(parts.len() * size_of::<(Course, Cell)>())?;
    let courses: Vec<_> =
        parts.iter().map(|&(part, step)| (Course::new(part.cells(), &[step]), step)).collect();
    for (ship, step) in courses.iter().filter(|(_, step)| *step != Cell::ORIGIN) {
        context.spend(courses.len() as u128)?;
        if !courses.iter().all(|(other, other_step)| step == other_step || ship.avoids(other)) {
            return Ok(false);
        }
    }
    Ok(true)
}

//! Finds the running sums that make a neighborhood cheap.
//!
//! Summing the cells along a direction can be undone by taking differences of the weights along it. Where the weights
//! stay the same in that direction, only those at the ends are left. So with sums across and down, a square of any size
//! is its four corners; with sums along both diagonals a diamond is eight cells; and a disk is two cells for each row.

use crate::{
    hash::HashMap,
    life::{Cell, Ranged, Rect},
};

const ACROSS: Cell = Cell::new(1, 0);
const DOWN: Cell = Cell::new(0, 1);
const FALLING: Cell = Cell::new(1, 1);
const RISING: Cell = Cell::new(-1, 1);

/// Each goes forward in reading order.
const CANDIDATES: [&[Cell]; 7] = [
    &[ACROSS],
    &[ACROSS, DOWN],
    &[ACROSS, DOWN, FALLING],
    &[ACROSS, DOWN, FALLING, RISING],
    &[ACROSS, DOWN, ACROSS, DOWN],
    &[FALLING, RISING],
    &[Cell::new(2, 0), Cell::new(0, 2)],
];

/// A running sum takes about as long as this many taps.
const TAPS_PER_SUM: usize = 4;

/// A cell's count is the sum over the taps, of each weight times the running sum at its offset.
pub struct Taps {
    pub directions: &'static [Cell],
    pub weights: Vec<(Cell, i32)>,
}

impl Taps {
    pub fn of(rule: &Ranged) -> Self {
        let plain =
            || rule.offsets().map(|offset| (offset, rule.weight(offset))).filter(|&(_, weight)| weight != 0);
        // The first difference comes from the rule itself, since a list of all its weights may be a million long.
        let first_difference = |direction: Cell| {
            let between = |offset: Cell| (offset, rule.weight(offset) - rule.weight(offset + direction));
            let differences =
                Rect::around_origin(rule.range + 2).cells().map(between).filter(|&(_, weight)| weight != 0);
            Some(differences.take(MOST_TAPS + 1).collect::<Vec<_>>())
                .filter(|weights| weights.len() <= MOST_TAPS)
        };
        let mut firsts = HashMap::default();
        let summed = CANDIDATES.into_iter().filter_map(|directions| {
            let first =
                firsts.entry(directions[0]).or_insert_with(|| first_difference(directions[0])).clone()?;
            Some(Self { directions, weights: directions[1..].iter().fold(first, difference) })
        });
        match summed.min_by_key(Self::cost) {
            Some(best) if plain().nth(best.cost()).is_some() => best,
            _ => Self { directions: &[], weights: plain().collect() },
        }
    }

    pub fn cost(&self) -> usize {
        self.weights.len() + TAPS_PER_SUM * self.directions.len()
    }
}

/// Every neighborhood has a direction that leaves fewer.
const MOST_TAPS: usize = 1 << 14;

fn difference(mut weights: Vec<(Cell, i32)>, &direction: &Cell) -> Vec<(Cell, i32)> {
    weights.extend(weights.clone().into_iter().map(|(offset, weight)| (offset - direction, -weight)));
    weights.sort_unstable();
    let together = weights.chunk_by(|one, other| one.0 == other.0);
    let sums = together.map(|alike| (alike[0].0, alike.iter().map(|(_, weight)| weight).sum()));
    sums.filter(|&(_, weight)| weight != 0).collect()
}

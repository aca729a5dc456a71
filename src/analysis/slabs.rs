//! The proof that a pattern grows in the same way forever.
//!
//! Cut the plane across an axis into slabs, such that one span of generations shifts each slab rigidly, the
//! later slabs further along the axis. Where two overlap, both shifts hold, so the cells there repeat in space:
//! a stream or a trail. If light cannot cross half an overlap in one span, neither end can feel the other. The
//! next span then does the same again, with a longer overlap, and so does every span after it.

use std::ops::Range;

use super::{
    context::{Context, Outcome},
    part::{AXES, along, light_speed},
};
use crate::life::Cell;

pub struct Slab {
    pub axis: Cell,
    /// The positions along the axis where the shift holds.
    pub range: Range<i64>,
    pub shift: Cell,
}

/// The slabs that turn `before` into `after`, `span` generations later. Both are sorted.
pub fn find(context: &Context, before: &[Cell], after: &[Cell], span: u64) -> Outcome<Option<Vec<Slab>>> {
    for axis in AXES {
        let order = |cell: &&Cell| (along(axis, **cell), **cell);
        let shift = |from: Option<&Cell>, to: Option<&Cell>| Some(*to? - *from?);
        let rear = shift(before.iter().min_by_key(order), after.iter().min_by_key(order));
        let front = shift(before.iter().max_by_key(order), after.iter().max_by_key(order));
        let (Some(rear), Some(front)) = (rear, front) else { continue };
        // Between two streams, a gun stands still.
        for shifts in [&[rear, front][..], &[rear, Cell::ORIGIN, front]] {
            if let Some(slabs) = cut(context, before, after, span as i64, axis, shifts)? {
                return Ok(Some(slabs));
            }
        }
    }
    Ok(None)
}

fn cut(
    context: &Context,
    before: &[Cell],
    after: &[Cell],
    span: i64,
    axis: Cell,
    shifts: &[Cell],
) -> Outcome<Option<Vec<Slab>>> {
    if shifts.iter().any(|shift| shift.x.abs().max(shift.y.abs()) > span)
        || !shifts.is_sorted_by(|&rear, &front| along(axis, rear) < along(axis, front))
    {
        return Ok(None);
    }
    let least_overlap = 2 * span * light_speed(axis);
    let mut slabs: Vec<Slab> = Vec::new();
    for &shift in shifts {
        context.spend((before.len() + after.len()) as u128)?;
        let anchor = slabs.last().map_or(i64::MIN, |slab| slab.range.end.saturating_sub(least_overlap));
        let (mut range, mut pacer) = (i64::MIN..i64::MAX, context.budget.pacer());
        for position in mismatches(before, after, shift).map(|cell| along(axis, cell)) {
            pacer.step()?;
            if position < anchor {
                range.start = range.start.max(position + 1);
            } else {
                range.end = range.end.min(position);
            }
        }
        let goes_further = slabs.last().is_none_or(|last| last.range.end < range.end);
        let overlaps_only_one = slabs.iter().rev().nth(1).is_none_or(|other| other.range.end <= range.start);
        if !goes_further || !overlaps_only_one {
            return Ok(None);
        }
        slabs.push(Slab { axis, range, shift });
    }
    Ok(slabs.last().is_some_and(|last| last.range.end == i64::MAX).then_some(slabs))
}

/// The places where `after` differs from `before` shifted.
pub fn mismatches(before: &[Cell], after: &[Cell], shift: Cell) -> impl Iterator<Item = Cell> {
    let lost = before.iter().map(move |&cell| cell + shift).filter(|cell| after.binary_search(cell).is_err());
    lost.chain(after.iter().copied().filter(move |&cell| before.binary_search(&(cell - shift)).is_err()))
}

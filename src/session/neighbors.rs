//! Counts the live neighbors of each cell in view, for the page's overlay that teaches the rule.

use std::io::Write;

use super::{payload::Payload, rule_and_world::RuleAndWorld};
use crate::{
    budget::Budget,
    error::Result,
    life::{Cell, Rect, State, World},
};

/// This bit is added to the count of a cell that is live in the next generation.
const WILL_LIVE: u8 = 0x80;

/// Writes a byte for each cell of `area`, row by row. If counts are not supported for this rule and world, it writes
/// nothing and returns false.
pub fn write(
    state: &dyn State,
    RuleAndWorld { rule, world }: &RuleAndWorld,
    area: Rect,
    budget: &Budget,
    out: &mut Payload,
) -> Result<bool> {
    let Some(rule) = rule.as_two_state_without_b0().filter(|_| world.is_plain()) else { return Ok(false) };
    let around = Rect::new(area.x - 1, area.y - 1, area.width + 2, area.height + 2);
    let _memory = budget.reserve(around.size().area() as usize)?;
    let alive = grid(state, *world, around)?;
    let stride = around.width as usize;
    for (top, y) in (area.y..area.bottom()).enumerate() {
        budget.check()?;
        let byte = |(left, x): (usize, i64)| {
            let nine = (0..9).map(|place| alive[(top + place / 3) * stride + left + place % 3]);
            let bits = nine.fold(0, |bits, is_alive| bits << 1 | u16::from(is_alive));
            let next = if rule.lives(bits) { WILL_LIVE } else { 0 };
            let is_inside = world.rect().is_none_or(|all| all.contains(Cell::new(x, y)));
            if is_inside { rule.neighborhood().count(bits) as u8 | next } else { 0 }
        };
        out.write_all(&(area.x..area.right()).enumerate().map(byte).collect::<Vec<_>>())?;
    }
    Ok(true)
}

/// Says for each cell of `area` whether it is live. A torus is repeated on all sides, so that neighbors wrap around.
fn grid(state: &dyn State, world: World, area: Rect) -> Result<Vec<bool>> {
    let mut alive = vec![false; area.size().area() as usize];
    let (size, reach) = world.torus_size().map_or((Default::default(), 0), |size| (size, 1));
    for (across, down) in (-reach..=reach).flat_map(|across| (-reach..=reach).map(move |down| (across, down)))
    {
        let source = area.moved(Cell::new(across * size.width, down * size.height));
        state.strips(source, &mut |strip| {
            for cell in strip.cells().map(|cell| cell - source.corner()) {
                alive[(cell.y * area.width + cell.x) as usize] = true;
            }
            Ok(())
        })?;
    }
    Ok(alive)
}

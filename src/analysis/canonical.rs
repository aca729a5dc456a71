//! Finds the canonical apgcode of an object, by the convention of Adam P. Goucher's apgsearch and Catagolue.
//!
//! Every phase is encoded in every orientation in which the object still works. The shortest of these spellings wins, and
//! of equally long ones the first in the alphabet.

use super::context::{Context, Metered};
use crate::{
    engine::Cycle,
    format::apgcode,
    life::{Cell, Orientation, Outline, Rect, State, World},
};

/// An object with a longer side gets a label such as `ov_p30` and no spelling, as it does on Catagolue.
const LONGEST_SIDE: i64 = 512;

/// The apgcode of an object. It has none if it needs the edges of its world, and so runs differently on the plane.
pub fn identify(context: &Context, object: &dyn State, cycle: Cycle) -> Metered<Option<String>> {
    let [plane, world] = [World::PLANE, context.world]
        .map(|world| Context::new(object, context.rule, world, u64::MAX, context.budget));
    let Outline { shape, corner, .. } = Outline::of(object, context.world, context.budget)?;
    let (mut run, mut spellings) = (plane.start(&shape)?, Vec::new());
    let mut run_in_world = (context.world != World::PLANE).then(|| world.start(object)).transpose()?;
    let (orientations, mut is_oversized) = (context.rule.orientations(), false);
    for time in 0..cycle.period {
        let may_be_back = time > 0 && cycle.period.is_multiple_of(time);
        if may_be_back && Outline::of(run.state(), World::PLANE, context.budget)?.shape == shape {
            return Ok(None);
        }
        match spelling(&plane, run.state(), &orientations)? {
            Some(spelling) => spellings.push(spelling),
            None if context.world == World::PLANE => is_oversized = true,
            None => return Ok(None),
        }
        spellings = shortest(spellings).into_iter().collect();
        run.advance(1)?;
        if let Some(run_in_world) = &mut run_in_world {
            run_in_world.advance(1)?;
            let fits = run.state().bounds().is_some_and(|bounds| context.world.sides().holds(bounds.size()));
            if !fits
                || context.world.wrapped(run.state(), corner, context.budget)?
                    != world.snapshot(run_in_world.state())?
            {
                return Ok(None);
            }
        }
    }
    let end = Outline::of(run.state(), World::PLANE, context.budget)?;
    if end.shape != shape || (end.corner != Cell::ORIGIN) != cycle.moves() {
        return Ok(None);
    }
    let class = match cycle.period {
        period if cycle.moves() => format!("q{period}"),
        1 => format!("s{}", shape.population()),
        period => format!("p{period}"),
    };
    Ok(Some(match spellings.pop() {
        Some(spelling) if !is_oversized => format!("x{class}_{spelling}"),
        _ => format!("ov_{class}"),
    }))
}

/// The best spelling of one phase among the orientations, or None if the phase is too large.
pub fn spelling(
    context: &Context,
    state: &dyn State,
    orientations: &[Orientation],
) -> Metered<Option<String>> {
    let is_too_large =
        |bounds: Option<Rect>| bounds.is_some_and(|bounds| bounds.size().longest_side() > LONGEST_SIDE);
    if is_too_large(state.bounds()) {
        return Ok(None);
    }
    let (cells, corner) = (context.list(state)?.cells, state.bounds().unwrap_or_default().corner());
    let turned = |orientation: Orientation| {
        cells.iter().map(move |&(cell, state)| (orientation.apply(cell - corner), state))
    };
    // On hexagons, a turn changes the size of the bounds.
    if orientations
        .iter()
        .any(|&each| is_too_large(turned(each).map(|(cell, _)| Rect::of_cell(cell)).reduce(Rect::union)))
    {
        return Ok(None);
    }
    let spell = |&orientation: &Orientation| apgcode::encode(turned(orientation), context.rule.states());
    Ok(shortest(orientations.iter().map(spell)))
}

fn shortest(spellings: impl IntoIterator<Item = String>) -> Option<String> {
    spellings.into_iter().min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}

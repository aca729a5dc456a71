//! Guns and puffers: an engine that makes the same things over and over.

use std::collections::BTreeSet;

use super::{
    context::{Context, Outcome},
    fate::{Fate, Kind},
    finding::holds_since,
    history::History,
    part::{Course, Motion, Part, all_among, along, bounds, light_speed, never_meet},
    slabs::{self, Slab, mismatches},
    survey::Survey,
};
use crate::life::{Cell, State};

/// Looking for stray ships is dear, and pointless until they have had this many spans to get away.
const SPANS_TO_ESCAPE: u64 = 16;
const SHORTEST_STREAM: usize = 8;

/// Succeeds if every `span` from now on adds the same cells.
pub fn prove(context: &Context, history: &History, state: &dyn State, span: u64) -> Outcome<Option<Fate>> {
    let mut run = context.start(state)?;
    run.advance(span)?;
    let (before, after) = (context.list(state)?, context.list(run.state())?);
    let grows = after.cells.len() > before.cells.len();
    let slabs = slabs::find(context, &before.cells, &after.cells, span)?;
    if !grows || (slabs.is_none() && history.now() < SPANS_TO_ESCAPE * span) {
        return Ok(None);
    }
    let survey = Survey::of(context, &before.cells, 0, span)?;
    let irregular = survey.parts.iter().filter(|part| part.motion.is_none());
    let copied = (irregular.flat_map(Part::cells).count() + 4 * after.cells.len()) * size_of::<Cell>();
    let _copies = context.budget.reserve(copied)?;
    let proof = match slabs {
        Some(slabs) => Some((slabs, before.cells)),
        None => match slabs_without_strays(context, &survey, usize::MAX)? {
            None => slabs_without_strays(context, &survey, SHORTEST_STREAM)?,
            proof => proof,
        },
    };
    let Some((slabs, cells)) = proof else { return Ok(None) };

    for slab in &slabs {
        let Some(phases) = engine(context, &survey, slab, &slabs)? else { continue };
        let motion = Motion { period: span, displacement: slab.shift };
        let at = |generation: u64| motion.extrapolate(&phases, generation as i64 - history.now() as i64);
        let runs = |generation, cells: &[Cell]| all_among(at(generation), cells);
        let settles_at = holds_since(context, history.linear_since(span), history.now(), runs)?;
        let (kind, core) = match motion.moves() {
            true => (Kind::Puffer, bounds(at(settles_at))),
            false => (Kind::Gun, bounds(phases.iter().flatten().copied())),
        };
        let Motion { period, displacement } = least_motion(context, &cells, slab, span)?;
        return Ok(Some(Fate { kind, settles_at, period, displacement, core }));
    }
    Ok(None)
}

/// The slabs and the cells of what is left without the ships that have got away for good.
///
/// Ships stay in if `stream` or more of them move alike.
fn slabs_without_strays(
    context: &Context,
    survey: &Survey,
    stream: usize,
) -> Outcome<Option<(Vec<Slab>, Vec<Cell>)>> {
    let span = survey.span;
    let step = |part: &Part| part.motion.map_or(Cell::ORIGIN, |motion| motion.over(span));
    let course = |part: &Part| Course::new(part.cells(), &[step(part)]);
    let (ships, mut rest): (Vec<_>, Vec<_>) =
        survey.parts.iter().partition(|part| step(part) != Cell::ORIGIN);
    let main = Course::new(rest.iter().flat_map(|part| part.cells()), &[Cell::ORIGIN]);
    context.spend((ships.len() as u128).pow(2))?;
    let is_stray = |ship: &&Part| {
        let company = ships.iter().filter(|other| step(other) == step(ship)).count();
        course(ship).avoids(&main) && company < stream
    };
    let (strays, others): (Vec<&Part>, Vec<_>) = ships.iter().copied().partition(is_stray);
    rest.extend(others);

    let before = phase(&rest, 0);
    let Some(slabs) = slabs::find(context, &before, &phase(&rest, span as usize), span)? else {
        return Ok(None);
    };
    let shifts: Vec<_> = slabs.iter().map(|slab| slab.shift).collect();
    let main = Course::new(rest.iter().flat_map(|part| part.cells()), &shifts);
    let are_clear = strays.iter().all(|ship| course(ship).avoids(&main))
        && never_meet(context, &strays.iter().map(|&ship| (ship, step(ship))).collect::<Vec<_>>())?;
    Ok(are_clear.then_some((slabs, before)))
}

/// The phases of what makes more cells in one slab, without its finished products.
fn engine(
    context: &Context,
    survey: &Survey,
    slab: &Slab,
    slabs: &[Slab],
) -> Outcome<Option<Vec<Vec<Cell>>>> {
    let span = survey.span as usize;
    let lies_in = |part: &Part, slab: &Slab| {
        part.phases[0].iter().all(|&cell| slab.range.contains(&along(slab.axis, cell + slab.shift)))
    };
    // What lies in two slabs is part of the stream or trail between them.
    let is_at_work = |part: &&Part| {
        part.motion.is_none() && slabs.iter().all(|each| lies_in(part, each) == (each.shift == slab.shift))
    };
    let parts: Vec<_> = survey.parts.iter().filter(is_at_work).collect();
    let (first, last) = (phase(&parts, 0), phase(&parts, span));
    if last.len() <= first.len() {
        return Ok(None);
    }
    let mut phases = Vec::new();
    for time in 0..span {
        context.spend(last.len() as u128)?;
        phases.push(BTreeSet::from_iter(phase(&parts, time)));
    }
    let products: Vec<_> =
        last.iter().copied().filter(|&cell| first.binary_search(&(cell - slab.shift)).is_err()).collect();
    for product in &Survey::of(context, &products, survey.span, survey.span)?.parts {
        let Some(motion) = product.motion else { continue };
        for (time, phase) in phases.iter_mut().enumerate().rev() {
            let cells: Vec<_> = motion.extrapolate(&product.phases, time as i64 - 2 * span as i64).collect();
            if !cells.iter().all(|cell| phase.contains(cell)) {
                break;
            }
            context.spend(cells.len() as u128)?;
            cells.iter().for_each(|cell| _ = phase.remove(cell));
        }
    }
    Ok(Some(phases.into_iter().map(Vec::from_iter).collect()))
}

/// The sorted cells of several parts at one time.
fn phase(parts: &[&Part], time: usize) -> Vec<Cell> {
    let mut cells: Vec<_> = parts.iter().flat_map(|part| &part.phases[time]).copied().collect();
    cells.sort();
    cells
}

/// The span is a multiple of the products' periods too, so the engine's slab may repeat sooner.
fn least_motion(context: &Context, cells: &[Cell], slab: &Slab, span: u64) -> Outcome<Motion> {
    let margin = span as i64 * light_speed(slab.axis);
    let inner = slab.range.start + margin..slab.range.end - margin;
    let (mut run, mut time) = (context.start(&context.cell_set(cells)?)?, 0);
    for period in (1..span).filter(|&period| span.is_multiple_of(period)) {
        run.advance(period - std::mem::replace(&mut time, period))?;
        let repeats = (span / period) as i64;
        let displacement = Cell::new(slab.shift.x / repeats, slab.shift.y / repeats);
        let (motion, later) = (Motion { period, displacement }, context.list(run.state())?);
        if motion.over(span) == slab.shift
            && !mismatches(cells, &later.cells, displacement)
                .any(|cell| inner.contains(&along(slab.axis, cell)))
        {
            return Ok(motion);
        }
    }
    Ok(Motion { period: span, displacement: slab.shift })
}

//! Writes a final state as a pattern file, and says what the file cannot hold.

use super::{
    format::Format,
    listed::{check_area, listed_cells},
    output::{Head, Output},
};
use crate::{
    budget::Budget,
    error::Result,
    format::{self, Caption},
    life::{CellSet, Rect, Rule, State, World},
    request::CheckedRequest,
    run::Run,
};

pub fn write_file(
    request: &CheckedRequest,
    format: Format,
    generation: u64,
    budget: &Budget,
    out: &mut Output,
    write: impl FnOnce(&FinalState, &mut Output) -> Result<()>,
) -> Result<()> {
    let seed = &request.seed;
    let caption = Caption { rule: &seed.rule, world: seed.world, generation: seed.generation + generation };
    let mut run = Run::start(seed, generation, budget)?;
    let bounds = run.go_to(generation)?.bounds();
    let mut head = Head::new(request, format, run.engine());
    head.warnings.extend(losses(format, &caption, bounds));
    out.begin(head);

    write(&FinalState { state: run.state(), caption, request, budget }, out)
}

pub struct FinalState<'a> {
    state: &'a dyn State,
    caption: Caption<'a>,
    request: &'a CheckedRequest,
    budget: &'a Budget,
}

impl FinalState<'_> {
    fn in_view(&self) -> Result<CellSet> {
        listed_cells(self.state, self.request.listing.view, &self.request.limits, self.budget)
    }
}

pub fn rle(last: &FinalState, out: &mut Output) -> Result<()> {
    format::write_rle(&last.in_view()?, &last.caption, out)
}

pub fn life106(last: &FinalState, out: &mut Output) -> Result<()> {
    format::write_life106(&last.in_view()?, out)
}

pub fn plaintext(last: &FinalState, out: &mut Output) -> Result<()> {
    let area = last.request.listing.view.or(last.state.bounds()).unwrap_or(Rect::new(0, 0, 1, 1));
    check_area(area, &last.request.limits)?;
    format::write_plaintext(&last.in_view()?, area, &last.caption, out)
}

pub fn macrocell(last: &FinalState, out: &mut Output) -> Result<()> {
    match last.request.listing.view {
        Some(_) => format::write_macrocell(&last.in_view()?, &last.caption, last.budget, out),
        None => format::write_macrocell(last.state, &last.caption, last.budget, out),
    }
}

fn losses(format: Format, caption: &Caption, bounds: Option<Rect>) -> Vec<String> {
    const GOLLYS_LONGEST_SIDE: i64 = 2_000_000_000;
    const GOLLYS_COORDINATES: Rect = Rect::new(-(1 << 31), -(1 << 31), 1 << 32, 1 << 32);
    let Caption { rule, world, .. } = *caption;
    let (suffix, is_bare) = (format.suffix(), matches!(format, Format::Plaintext | Format::Life106));
    let mut losses = Vec::new();
    if is_bare && *rule != Rule::LIFE {
        losses.push(format!("a .{suffix} file cannot hold the rule {rule}; .rle and .mc can"));
    }
    if is_bare && world != World::PLANE {
        losses.push(format!("a .{suffix} file cannot hold the {world}; .rle and .mc can"));
    }
    if !is_bare && world.size().is_some_and(|size| size.longest_side() > GOLLYS_LONGEST_SIDE) {
        losses.push(format!("Golly will shrink the {world}, because it caps a side at 2,000,000,000"));
    }
    let origin = if is_bare { Default::default() } else { world.golly_origin() };
    if matches!(format, Format::Rle | Format::Life106)
        && bounds.is_some_and(|bounds| !GOLLYS_COORDINATES.moved(origin).encloses(bounds))
    {
        losses.push(format!("Golly will misplace these cells, because it reads .{suffix} coordinates in 32 bits; .mc has no such limit"));
    }
    losses
}

//! Writes a final state as a pattern file, and says what the file cannot hold.

use super::{Format, evolve::Evolution, frames::Frames, output::Output};
use crate::{
    format::{self, Caption},
    life::{Rect, Result, Rule, State, Tree, World},
};

impl Evolution<'_> {
    pub fn write_file(&self, format: Format, generation: u64, out: &mut Output) -> Result<()> {
        let (seed, view) = (self.seed, self.options.view);
        let caption =
            Caption { rule: seed.rule, world: seed.world, generation: seed.generation + generation };
        let mut run = self.start(generation)?;
        let mut head = self.head(format, &mut run, Frames::only(generation))?;
        let state = run.go_to(generation)?;
        head.warnings.extend(losses(format, &caption, state.bounds()));
        out.begin(head);

        match format {
            Format::Rle => format::write_rle(&self.cells_in_view(state)?, &caption, out),
            Format::Life106 => format::write_life106(&self.cells_in_view(state)?, out),
            Format::Plaintext => {
                let area = view.or(state.bounds()).unwrap_or(Rect::new(0, 0, 1, 1));
                self.check_area(area)?;
                format::write_plaintext(&self.cells_in_view(state)?, area, &caption, out)
            }
            _ => {
                let part = view.map(|_| self.cells_in_view(state)).transpose()?;
                let state = part.as_ref().map_or(state, |part| part as &dyn State);
                match state.as_tree().filter(|_| seed.world == World::Plane) {
                    Some(tree) => format::write_macrocell(tree, &caption, self.budget, out),
                    None => {
                        let tree = Tree::copy(state, -seed.world.golly_origin(), self.budget)?;
                        format::write_macrocell(&tree, &caption, self.budget, out)
                    }
                }
            }
        }
    }
}

fn losses(format: Format, caption: &Caption, bounds: Option<Rect>) -> Vec<String> {
    const GOLLYS_LONGEST_SIDE: i64 = 2_000_000_000;
    const GOLLYS_COORDINATES: Rect = Rect::new(-(1 << 31), -(1 << 31), 1 << 32, 1 << 32);
    let Caption { rule, world, .. } = *caption;
    let (suffix, is_bare) = (format.suffix(), matches!(format, Format::Plaintext | Format::Life106));
    let mut losses = Vec::new();
    if is_bare && rule != Rule::LIFE {
        losses.push(format!("a .{suffix} file cannot hold the rule {rule}; .rle and .mc can"));
    }
    if is_bare && world != World::Plane {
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

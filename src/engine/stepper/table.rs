//! A rule table, by walking its decision tree for each cell.

use std::sync::Arc;

use super::patch::{Patch, Stepper};
use crate::life::{Decisions, Table};

pub struct Lookups(pub Arc<Table>);

impl Stepper for Lookups {
    fn step(&self, patch: &mut Patch, _: bool) {
        let decisions = &self.0.decisions;
        match decisions.inputs.len() {
            3 => step::<3>(decisions, patch),
            5 => step::<5>(decisions, patch),
            7 => step::<7>(decisions, patch),
            _ => step::<9>(decisions, patch),
        }
    }

    fn cost(&self) -> usize {
        2000
    }
}

/// This many cells are walked side by side, so that none waits for its own lookups. With their neighbors they fit in a word.
const GROUP: usize = 6;

fn step<const INPUTS: usize>(
    decisions: &Decisions,
    Patch { width, height, stride, cells, next, .. }: &mut Patch,
) {
    let (Decisions { inputs, branches, root, .. }, stride) = (decisions, *stride);
    let offsets: [usize; INPUTS] =
        std::array::from_fn(|input| (inputs[input].y + 1) as usize * stride + (inputs[input].x + 1) as usize);
    for start in (0..*height).flat_map(|y| (0..*width).step_by(GROUP).map(move |x| y * stride + x)) {
        let (cells, mut nodes) = (&cells[start..][..2 * stride + GROUP + 2], [0; GROUP]);
        let is_empty = |row: usize| cells[row * stride..][..GROUP + 2] == [0; GROUP + 2];
        if !(is_empty(0) & is_empty(1) & is_empty(2)) {
            nodes = [*root; GROUP];
            for offset in offsets {
                for (node, &state) in nodes.iter_mut().zip(&cells[offset..][..GROUP]) {
                    *node = branches[*node as usize + usize::from(state)];
                }
            }
        }
        next[start..][..GROUP].copy_from_slice(&nodes.map(|state| state as u8));
    }
}

//! The other arrangements of the neighbors that a transition stands for.

use crate::{error::Result, life::StateSet};

#[derive(Clone, Copy)]
pub enum Symmetries {
    /// So many even turns of the ring of neighbors, and perhaps their mirror images.
    Ring {
        turns: usize,
        is_mirrored: bool,
    },
    Permutations,
}

impl Symmetries {
    /// None if so many neighbors have no such symmetry.
    pub fn named(name: &str, neighbors: usize) -> Option<Self> {
        let (turns, is_mirrored) = match name.to_ascii_lowercase().as_str() {
            "permute" => return Some(Self::Permutations),
            "none" => (1, false),
            "reflect" if neighbors == 2 => (2, false),
            "reflect_horizontal" if neighbors.is_multiple_of(4) => (1, true),
            name => {
                let turns = name.strip_prefix("rotate")?;
                (turns.strip_suffix("reflect").unwrap_or(turns).parse().ok()?, turns.ends_with("reflect"))
            }
        };
        neighbors.is_multiple_of(turns).then_some(Self::Ring { turns, is_mirrored })
    }

    /// The first condition is that of the cell itself, and stays in its place.
    pub fn each(
        self,
        conditions: &mut [StateSet],
        mut visit: impl FnMut(&[StateSet]) -> Result<()>,
    ) -> Result<()> {
        let Self::Ring { turns, is_mirrored } = self else {
            conditions[1..].sort_unstable();
            visit(conditions)?;
            while permute(&mut conditions[1..]) {
                visit(conditions)?;
            }
            return Ok(());
        };
        let neighbors = conditions.len() - 1;
        for _ in 0..=u8::from(is_mirrored) {
            for _ in 0..turns {
                visit(conditions)?;
                conditions[1..].rotate_left(neighbors / turns);
            }
            conditions[2..].reverse();
        }
        Ok(())
    }
}

/// Goes to the next order in a dictionary, unless this is the last. Equal items never swap.
fn permute(items: &mut [StateSet]) -> bool {
    let Some(rise) = items.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    items[rise + 1..].reverse();
    let larger = rise + 1 + items[rise + 1..].partition_point(|item| *item <= items[rise]);
    items.swap(rise, larger);
    true
}

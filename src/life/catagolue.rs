//! Generates the soup that Catagolue and apgsearch mean by an id, such as `n_GcpqZ62YqD3310086454`.
//!
//! The 256 bits of the id's SHA-256 hash fill a *patch* of 16x16 cells. A symmetric soup has that patch at its bottom
//! left, and mirrored copies above it and to its right.

use sha2::{Digest, Sha256};

use super::{
    cell_set::{CellSet, CellSetBuilder},
    geometry::{Cell, Size},
    state::Strip,
    symmetry::Symmetry,
};
use crate::{budget::Budget, error::Result};

const LAST: i64 = 15;
const PATCH: Size = Size::new(LAST + 1, LAST + 1);

/// Returns the cells, and the size of the rectangle at (0,0) that they were drawn in.
pub fn catagolue_soup(id: &str, symmetry: Symmetry, budget: &Budget) -> Result<(CellSet, Size)> {
    use Symmetry::*;
    let hash = Sha256::digest(id);
    let bit = |Cell { x, y }| hash[(2 * y + 1 - x / 8) as usize] >> (x % 8) & 1 == 1;
    // The patch is transposed across the diagonal that runs from its top right to its bottom left.
    let transposed = |Cell { x, y }| bit(Cell::new(LAST - y, LAST - x));
    let is_upper_left = |Cell { x, y }| x + y <= LAST;
    let has_diagonal = matches!(symmetry, D2Diagonal | D4DiagonalCell | D4DiagonalCorner | D8Cell | D8Corner);
    // Only the ids of one version of apgsearch, which start with `l_`, have an untransposed patch under C2_2.
    let is_transposed = symmetry == C2Edge && !id.starts_with("l_");
    let first = |cell| {
        if is_transposed || has_diagonal && !is_upper_left(cell) { transposed(cell) } else { bit(cell) }
    };
    // The two copies that are mirrored once come from another patch, if the soup has no horizontal axis.
    let second = |cell| match symmetry {
        C4Cell | C4Corner => transposed(cell),
        D4DiagonalCell | D4DiagonalCorner if is_upper_left(cell) => transposed(cell),
        D4DiagonalCell | D4DiagonalCorner => bit(cell),
        _ => first(cell),
    };
    // How far the copies lie to the right and upward. At 15 they share a row or a column with the patch.
    let (right, up) = match symmetry {
        C1 | D2Diagonal => (0, 0),
        D2Cell => (0, 15),
        D2Edge => (0, 16),
        C2Cell | C4Cell | D4Cell | D4DiagonalCell | D8Cell => (15, 15),
        C2Edge | D4Edge => (16, 15),
        C2Corner | C4Corner | D4Corner | D4DiagonalCorner | D8Corner => (16, 16),
    };
    let has_mirrored_copies = !matches!(symmetry, C2Cell | C2Edge | C2Corner);
    let copies = |cell @ Cell { x, y }| {
        let (mirrored_x, mirrored_y) = (right + LAST - x, LAST - y);
        [
            (Cell::new(x, up + y), first(cell)),
            (Cell::new(mirrored_x, mirrored_y), right > 0 && first(cell)),
            (Cell::new(x, mirrored_y), up > 0 && has_mirrored_copies && second(cell)),
            (Cell::new(mirrored_x, up + y), right > 0 && has_mirrored_copies && second(cell)),
        ]
    };
    let (mut rows, mut builder) = ([0; 2 * PATCH.height as usize], CellSetBuilder::new(budget));
    for cell in PATCH.at(Cell::ORIGIN).cells() {
        copies(cell)
            .into_iter()
            .for_each(|(Cell { x, y }, is_live)| rows[y as usize] |= u64::from(is_live) << x);
    }
    (0..).zip(rows).try_for_each(|(y, bits)| builder.add_strip(Strip { x: 0, y, bits }))?;
    Ok((builder.finish()?, Size::new(PATCH.width + right, PATCH.height + up)))
}

//! Reads macrocell into a tree.

use std::sync::Arc;

use super::BLOCK_LEVEL;
use crate::{
    error::Result,
    format::{
        about::About,
        notes,
        source::{Source, after, words},
    },
    life::State,
    quadtree::{EMPTY, Forest, Id, LEAF_LEVEL, Leaf, Tree},
    text::{excerpt, is_blank},
};

/// Golly pads a root by a few levels. Far beyond the coordinate limit, reading on is pointless.
const HIGHEST_LEVEL: u32 = 100;

/// One line's square: a bitmap while it is smaller than our leaves, then an id.
#[derive(Clone, Copy, Default)]
struct Square {
    level: u32,
    rows: [u16; 16],
    id: Id,
    is_used: bool,
}

struct Reader<'a> {
    source: &'a Source<'a>,
    forest: Forest,
    /// Number 0 is the empty square.
    squares: Vec<Square>,
    has_marks: bool,
}

pub fn read(source: &Source, about: &mut About) -> Result<Arc<dyn State>> {
    let mut reader = Reader {
        source,
        forest: Forest::new(source.budget)?,
        squares: vec![Square::default()],
        has_marks: false,
    };
    let (mut memory, mut pacer) = (source.budget.reservation(), source.budget.pacer());
    let mut last_line = source.body;
    for line in source.lines().filter(|line| !line.is_empty() && after(line, "[M2]").is_none()) {
        pacer.step()?;
        if line.starts_with('#') {
            notes::apply_strictly(source, line, about)?;
            reader.has_marks = about.has_marks;
            continue;
        }
        let square =
            if line.starts_with(char::is_numeric) { reader.node(line)? } else { reader.block(line)? };
        memory.push(&mut reader.squares, square)?;
        last_line = line;
    }
    if reader.squares.iter().skip(1).rev().skip(1).any(|square| !square.is_used) {
        about.warnings.push(
            "some squares are not part of the last one, which is the pattern; the file may be cut short"
                .into(),
        );
    }
    let tree = reader.into_tree().map_err(|error| error.at(source.position(last_line)))?;
    Ok(Arc::new(tree))
}

impl Reader<'_> {
    fn block(&self, line: &str) -> Result<Square> {
        let (mut square, mut x, mut y) = (Square { level: BLOCK_LEVEL, ..Square::default() }, 0, 0);
        for (at, character) in line.char_indices() {
            match character {
                '$' if y < 8 => (x, y) = (0, y + 1),
                '.' | '*' if x < 8 && y < 8 => {
                    square.rows[y] |= u16::from(character == '*') << x;
                    x += 1;
                }
                '$' | '.' | '*' => {
                    return Err(self.source.error(&line[at..], "a leaf has at most 8 rows of 8 cells"));
                }
                _ if is_blank(character) => {}
                _ => {
                    return Err(self
                        .source
                        .unexpected(&line[at..], "a leaf has . (dead), * (live) and $ (end of row)"));
                }
            }
        }
        Ok(square)
    }

    fn node(&mut self, line: &str) -> Result<Square> {
        let source = self.source;
        let mut words = words(line);
        let [Some(level), Some(nw), Some(ne), Some(sw), Some(se), None] =
            std::array::from_fn(|_| words.next())
        else {
            return Err(source.error(line, "a node is five numbers: its level and its four quarters"));
        };
        let level = match source.coordinate(level)? {
            0 => return Err(source.error(line, "a node's level starts at 1")),
            level if level > HIGHEST_LEVEL.into() => return Err(source.too_far(line)),
            level => level as u32,
        };
        let quarters = [
            self.quarter(nw, level)?,
            self.quarter(ne, level)?,
            self.quarter(sw, level)?,
            self.quarter(se, level)?,
        ];

        let mut square = Square { level, ..Square::default() };
        if level > LEAF_LEVEL {
            square.id = self.forest.node(quarters.map(|quarter| quarter.id))?;
            return Ok(square);
        }
        let (mut rows, half): (Leaf, usize) = ([0; 32], 1 << (level - 1));
        for (place, quarter) in quarters.iter().enumerate() {
            for (row, &part) in rows[place / 2 * half..].iter_mut().zip(&quarter.rows[..half]) {
                *row |= u32::from(part) << (place % 2 * half);
            }
        }
        match level {
            LEAF_LEVEL => square.id = self.forest.leaf(&rows)?,
            _ => square.rows = std::array::from_fn(|y| rows[y] as u16),
        }
        Ok(square)
    }

    /// At level 1, which Golly's many-state engines write, the quarters are cell states.
    fn quarter(&mut self, word: &str, level: u32) -> Result<Square> {
        let error = |detail: &str| self.source.error(word, format!("{} {detail}", excerpt(word)));
        let number = word.parse::<usize>().map_err(|_| error("is not the number of a square"))?;
        if level == 1 {
            let mut cell = Square::default();
            cell.rows[0] = (number % 2) as u16;
            return if number < 2 || self.has_marks {
                Ok(cell)
            } else {
                Err(error("is a state, and only two states are supported"))
            };
        }
        let square = self
            .squares
            .get_mut(number)
            .ok_or_else(|| error("is not an earlier square; a node cannot hold itself or a later one"))?;
        if number != 0 && square.level != level - 1 {
            return Err(error(&format!(
                "has level {}, so it is no quarter of a node of level {level}",
                square.level
            )));
        }
        square.is_used = true;
        Ok(*square)
    }

    fn into_tree(mut self) -> Result<Tree> {
        let Square { level, rows, id, .. } = self.squares.pop().unwrap_or_default();
        if level >= Tree::LOWEST_ROOT {
            return Tree::new(self.forest, id, level);
        }
        // A small root goes in the middle of four leaves.
        let rows: Leaf = if level == LEAF_LEVEL {
            *self.forest.rows(id)
        } else {
            std::array::from_fn(|y| rows.get(y).map_or(0, |&row| row.into()))
        };
        let (mut leaves, margin) = ([[0; 32]; 4], 32 - (1 << level) / 2);
        for (y, row) in (margin..).zip(rows) {
            let row = u64::from(row) << margin;
            (leaves[y / 32 * 2][y % 32], leaves[y / 32 * 2 + 1][y % 32]) = (row as u32, (row >> 32) as u32);
        }
        let mut quarters = [EMPTY; 4];
        for (quarter, leaf) in quarters.iter_mut().zip(&leaves) {
            *quarter = self.forest.leaf(leaf)?;
        }
        let root = self.forest.node(quarters)?;
        Tree::new(self.forest, root, Tree::LOWEST_ROOT)
    }
}

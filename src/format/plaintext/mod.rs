//! Plaintext (`.cells`): a picture of the pattern, one character for each cell.

mod write;

use std::sync::Arc;

pub use write::write;

use super::{
    about::About,
    source::{Lines, Source, words},
};
use crate::{
    error::Result,
    life::{Cell, CellSetBuilder, Rect, State},
    text::is_blank,
};

const LIVE: [char; 6] = ['O', 'o', '*', 'X', 'x', '#'];
const DEAD: char = '.';
/// What a word processor makes of three dead cells.
const ELLIPSIS: char = '…';

pub fn is_row(line: &str) -> bool {
    line.chars().all(|character| {
        LIVE.contains(&character) || [DEAD, ELLIPSIS].contains(&character) || is_blank(character)
    })
}

/// Whether RLE's end of row occurs outside comments.
pub fn has_runs(text: &str) -> bool {
    Lines(text).take(8).any(|line| !line.starts_with(['!', '#']) && line.contains('$'))
}

pub fn read(source: &Source, about: &mut About) -> Result<Arc<dyn State>> {
    // `#` is a live cell or starts a comment. Where other marks serve for live cells, dots give a row away.
    let has_other_marks =
        source.lines().any(|line| !line.starts_with(['!', '#']) && line.contains(&LIVE[..5]));
    let is_hash_row = |line: &str| is_row(line) && (!has_other_marks || line.contains(DEAD));
    let rows =
        source.lines().filter(|line| !line.starts_with('!') && (!line.starts_with('#') || is_hash_row(line)));
    let rows = rows.skip_while(|line| line.is_empty());
    let has_dots = rows.clone().any(|line| line.contains([DEAD, ELLIPSIS]));

    let (mut builder, mut frame, mut first_indent) =
        (CellSetBuilder::new(source.budget), Rect::default(), None);
    let mut pacer = source.budget.pacer();
    for (y, line) in (0..).zip(rows).filter(|(_, line)| !line.is_empty()) {
        pacer.step()?;
        let indent = source.indent(line).chars().count();
        let has_gaps =
            line.contains(is_blank) && !(has_dots && words(line).all(|word| word.chars().count() == 1));
        if is_row(line) && (has_gaps || !has_dots && *first_indent.get_or_insert(indent) != indent) {
            return Err(source.error(
                line,
                "it is unclear whether the spaces in this row are dead cells; write dead cells as dots",
            ));
        }
        frame.width = frame.width.max(read_row(source, line, Cell::new(0, y), &mut builder)?);
        frame.height = y + 1;
    }
    about.frame = Some(frame);
    Ok(Arc::new(builder.finish()?))
}

/// Returns the row's width.
pub fn read_row(source: &Source, line: &str, start: Cell, builder: &mut CellSetBuilder) -> Result<i64> {
    let mut width = 0;
    for (at, character) in line.char_indices().filter(|&(_, character)| !is_blank(character)) {
        match character {
            DEAD => {}
            ELLIPSIS => width += 2,
            _ if LIVE.contains(&character) => builder.add_cell(start + Cell::new(width, 0))?,
            _ => {
                return Err(source.unexpected(
                    &line[at..],
                    "a row has . for dead cells and O, o, *, X or # for live ones",
                ));
            }
        }
        width += 1;
    }
    Ok(width)
}

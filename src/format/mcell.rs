//! Mirek's Cellebration: settings on `#` lines, and RLE on `#L` lines.

use std::sync::Arc;

use super::{
    about::About,
    rle::{Dialect, read_runs},
    source::{Source, after},
};
use crate::{
    error::{Code, Error, Result},
    life::{Cell, CellSet, Rect, Size, State, World},
    text::{excerpt, trimmed},
};

/// The value of a line such as `#RULE 23/3`.
fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    after(line, key).filter(|rest| !rest.starts_with(char::is_lowercase)).map(trimmed)
}

pub fn read(source: &Source, about: &mut About) -> Result<Arc<dyn State>> {
    let (mut board, mut wraps, mut pacer) = (None, false, source.budget.pacer());
    let (mut own_rule, mut gollys_rule) = (None, None);
    for line in source.lines().filter(|line| !line.is_empty()) {
        pacer.step()?;
        if !line.starts_with('#') {
            return Err(source
                .unexpected(line, "every line of an MCell file starts with #, and cells are on #L lines"));
        } else if let Some(game) = value(line, "#GAME").filter(|game| !game.eq_ignore_ascii_case("Life")) {
            let detail = format!("MCell's game {} is not supported; Life is", excerpt(game));
            return Err(Error::new(Code::UnsupportedRule, detail).at(source.position(game)));
        } else if let Some(rule) = value(line, "#RULE") {
            own_rule = Some(rule);
        } else if let Some(rule) = value(line, "#GOLLY") {
            gollys_rule = Some(rule);
        } else if let Some(size) = value(line, "#BOARD") {
            let (width, height) =
                size.split_once(['x', 'X']).ok_or_else(|| source.error(size, "a board is like 30x20"))?;
            board = Some(Size::new(source.coordinate(trimmed(width))?, source.coordinate(trimmed(height))?));
        } else if let Some(wrap) = value(line, "#WRAP") {
            wraps = wrap != "0";
        }
    }
    if let Some(rule) = gollys_rule.or(own_rule) {
        about.set_rule(source.rule(rule)?);
    }
    let mut runs = source.lines().filter_map(|line| value(line, "#L")).peekable();
    if runs.peek().is_none() {
        return Err(source.error(source.body, "the file has no #L line with cells"));
    }
    let dialect = if about.has_marks { Dialect::History } else { Dialect::Colors };
    let (cells, _) = read_runs(source, runs, dialect, Cell::ORIGIN, &mut about.warnings)?;

    let Some(size) = board.filter(|size| size.width > 0 && size.height > 0) else {
        return Ok(Arc::new(cells));
    };
    about.world = Some(if wraps { World::torus_of(size) } else { World::box_of(size) });
    // Golly centers the cells by their size, whatever margin the file gives them.
    let extent = cells.bounds().unwrap_or_default().size();
    let margin = Size::new(size.width - extent.width + 1, size.height - extent.height + 1).half();
    Ok(Arc::new(CellSet::copy(&cells, Rect::EVERYWHERE, margin - size.half(), source.budget)?))
}

//! Run-length encoding, the format that most patterns travel in.

mod header;
mod runs;
mod short_runs;
mod write;

use std::sync::Arc;

use super::{
    about::About,
    source::{Lines, Source, after, is_comment, is_integer, words},
};
use crate::{
    error::Result,
    life::{Cell, Size, State},
    text::trimmed,
};
use header::Header;
pub use header::is_header;
pub use runs::{Dialect, read_runs};
pub use write::write;

pub fn read(source: &Source, about: &mut About) -> Result<Arc<dyn State>> {
    let mut position = None;
    let mut header = Header { size: None, rule: None, runs: &source.body[source.body.len()..] };
    let mut pacer = source.budget.pacer();
    for line in source.lines().filter(|line| !line.is_empty()) {
        pacer.step()?;
        if is_comment(line) {
            read_comment(source, line, about, &mut position)?;
        } else {
            header =
                if is_header(line) { header::read(source, line)? } else { Header { runs: line, ..header } };
            break;
        }
    }
    if let Some(spec) = header.rule {
        about.set_rule(spec);
    }

    let corner = position.unwrap_or_else(|| default_corner(header.size, about));
    about.frame = header.size.map(|size| size.at(corner));
    let runs = source.from(header.runs);
    if trimmed(runs).is_empty() && header.size != Some(Size::default()) {
        return Err(source.error(runs, "the file ends before its cells begin"));
    }
    let dialect = if about.has_marks { Dialect::History } else { Dialect::Plain };
    let lines = Lines(runs).filter(|line| !line.starts_with('#'));
    let (cells, end) = read_runs(source, lines, dialect, corner, &mut about.warnings)?;

    let ignored = end.map_or("", |end| source.from(end));
    if cells.is_empty() && ignored.contains('$') {
        return Err(source.error(ignored, "this `!` ends the pattern before any live cell"));
    }
    if let Some(second) = Lines(ignored).find(|line| is_header(line)) {
        about
            .warnings
            .push(format!("the second pattern, on line {}, was ignored", source.position(second).line));
    }
    Ok(Arc::new(cells))
}

/// On a bounded grid Golly centers a pattern by its header's size, or else starts it in the corner.
fn default_corner(header_size: Option<Size>, about: &About) -> Cell {
    let Some(grid) = about.world.and_then(|world| world.size()) else { return Cell::ORIGIN };
    -header_size.filter(|&size| size.area() > 0 && grid.holds(size)).unwrap_or(grid).half()
}

fn read_comment(source: &Source, line: &str, about: &mut About, position: &mut Option<Cell>) -> Result<()> {
    if let Some(mut settings) = after(line, "#CXRLE") {
        while let Some((key, rest)) = settings.split_once('=') {
            let value;
            (value, settings) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            if trimmed(key).eq_ignore_ascii_case("Gen") {
                about.generation = source.generation(trimmed(value))?;
            } else if trimmed(key).eq_ignore_ascii_case("Pos") {
                let (x, y) = value
                    .split_once(',')
                    .ok_or_else(|| source.error(value, "Pos must be like Pos=10,-20"))?;
                *position = Some(Cell::new(source.coordinate(trimmed(x))?, source.coordinate(trimmed(y))?));
            }
        }
        return Ok(());
    }
    match words(line).take(4).collect::<Vec<_>>()[..] {
        ["#R" | "#P", x, y] if is_integer(x) && is_integer(y) => {
            *position = Some(Cell::new(source.coordinate(x)?, source.coordinate(y)?));
        }
        ["#r", _, ..] => about.set_rule(source.rule(trimmed(&line[2..]))?),
        ["#R", rule] if rule.contains('/') => about.set_rule(source.rule(rule)?),
        _ => {}
    }
    Ok(())
}

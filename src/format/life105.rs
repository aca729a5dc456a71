//! Life 1.05: blocks of plaintext rows, each under a `#P x y` line.

use std::sync::Arc;

use super::{
    about::About,
    plaintext,
    source::{Source, is_integer, words},
};
use crate::{
    error::Result,
    life::{Cell, CellSetBuilder, Rule, State},
    text::{is_blank, trimmed},
};

pub fn starts_block(line: &str) -> bool {
    words(line).next() == Some("#P") && words(line).skip(1).all(is_integer)
}

pub fn read(source: &Source, about: &mut About) -> Result<Arc<dyn State>> {
    let (mut builder, mut next_row, mut pacer) =
        (CellSetBuilder::new(source.budget), Cell::ORIGIN, source.budget.pacer());
    for line in source.lines().filter(|line| !line.is_empty()) {
        pacer.step()?;
        match words(line).take(4).collect::<Vec<_>>()[..] {
            ["#P"] => next_row = Cell::ORIGIN,
            ["#P", x, y] => next_row = Cell::new(source.coordinate(x)?, source.coordinate(y)?),
            ["#P", ..] => return Err(source.error(line, "a block starts like #P -1 4")),
            _ if line.starts_with(['#', '!']) => read_rule(source, line, about)?,
            _ if line.contains(is_blank) && plaintext::is_row(line) => {
                return Err(source.error(line, "a row cannot have spaces in it"));
            }
            _ => {
                plaintext::read_row(source, line, next_row, &mut builder)?;
                next_row.y += 1;
            }
        }
    }
    Ok(Arc::new(builder.finish()?))
}

/// Takes the rule from a comment line that names one.
pub fn read_rule(source: &Source, line: &str, about: &mut About) -> Result<()> {
    match words(line).next() {
        Some("#N") if line == "#N" => about.rule = Some(Rule::LIFE),
        Some("#R" | "#r") => about.set_rule(source.rule(trimmed(&line[2..]))?),
        _ => {}
    }
    Ok(())
}

//! A rule table inside a pattern file: after the `!` of RLE, as LifeViewer has it, or in a macrocell's comments.

use super::{
    rule_file,
    source::{Lines, Source, after},
};
use crate::{error::Result, life::Rule, text::is_blank};

/// Golly passes over comments, but would take other lines of a macrocell file for squares.
pub const IN_COMMENT: &str = "#@ ";

/// Reads the table, if there is one, and narrows the source to what stands before it.
pub fn take(source: &mut Source) -> Result<Option<Rule>> {
    let Some(start) = memchr::memmem::find(source.body.as_bytes(), b"@RULE") else { return Ok(None) };
    let (before, table) = source.body.split_at(start);
    if before.ends_with(IN_COMMENT) && after(before, "[M2]").is_some() {
        return rule_file::read(source, source.lines().filter_map(|line| line.strip_prefix(IN_COMMENT)))
            .map(Some);
    }
    let line = before.rsplit(['\n', '\r', '!']).next().unwrap_or(before);
    if !line.chars().all(is_blank) || !source.before(table).rows().any(|line| line.contains('!')) {
        return Ok(None);
    }
    let rule = rule_file::read(source, Lines(table))?;
    *source = source.before(table);
    Ok(Some(rule))
}

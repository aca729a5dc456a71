//! Golly's `.rule` files: a name, a table or a tree, and perhaps colors.

mod colors;
mod symmetries;
mod table;
mod text;
mod tree;

use std::sync::Arc;

use super::source::{Source, words};
use crate::{
    budget::MIB,
    error::{Code, Error, Result},
    life::{Family, Rule, Table},
    text::{excerpt, trimmed},
};
use text::invalid;

/// Those that come with Golly have up to 60 KiB.
const MOST_BYTES: usize = 16 * MIB;
const LONGEST_NAME: usize = 100;

/// Reads some lines of a source.
pub fn read<'a>(source: &Source, lines: impl Iterator<Item = &'a str>) -> Result<Rule> {
    let (mut kept, mut memory, mut bytes) = (Vec::new(), source.budget.reservation(), 0);
    let mut pacer = source.budget.pacer();
    for line in lines {
        pacer.step()?;
        bytes += line.len() + 1;
        if bytes > MOST_BYTES {
            let detail = format!("a rule file has at most {} MiB", MOST_BYTES / MIB);
            return Err(Error::new(Code::UnsupportedRule, detail).at(source.position(line)));
        }
        match trimmed(line.split('#').next().unwrap_or(line)) {
            "" => {}
            line => memory.push(&mut kept, line)?,
        }
    }
    let sections = || kept.chunk_by(|_, next| !next.starts_with('@'));
    let section = |names: &[&str]| {
        // A line of the description may happen to start with such a word.
        let starts_with_name =
            |lines: &&[&str]| words(lines[0]).next().is_some_and(|word| names.contains(&word));
        sections().filter(starts_with_name).min_by_key(|lines| !names.contains(&lines[0]))
    };
    let missing = |what: &str| {
        invalid(source, kept.first().unwrap_or(&source.body), format!("a rule file needs {what}"))
    };
    let title = section(&["@RULE"]).ok_or_else(|| missing("a line such as `@RULE WireWorld`"))?[0];
    let body = section(&["@TABLE", "@TREE"]).ok_or_else(|| missing("a @TABLE or a @TREE"))?;
    let read = if body[0].starts_with("@TABLE") { table::read } else { tree::read };
    let (name, decisions) = (name_in(source, title)?, read(source, body[0], &body[1..])?);
    if decisions.next_state(|_| 0) != 0 {
        let detail = "the table has births in empty space, which only B0 rules of two states can have";
        return Err(Error::new(Code::UnsupportedRule, detail).at(source.position(body[0])));
    }
    let palette = section(&["@COLORS"]).unwrap_or_default();
    let colors = colors::read(palette, decisions.states);
    let file = [&[title], body, palette].concat().iter().flat_map(|line| [line, "\n"]).collect();
    Ok(Rule(Family::Table(Arc::new(Table { name: name.into(), decisions, colors, file: Some(file) }))))
}

/// A name goes into headers of files, and must read back from there.
fn name_in<'a>(source: &Source, title: &'a str) -> Result<&'a str> {
    let name = words(title).nth(1).unwrap_or(&title[title.len()..]);
    let is_allowed = |character: char| character.is_alphanumeric() || "-_+.'()".contains(character);
    if name.starts_with(|first: char| first.is_alphanumeric() || first == '_')
        && name.len() <= LONGEST_NAME
        && name.chars().all(is_allowed)
    {
        return Ok(name);
    }
    let detail = format!(
        "{} is no name for a rule: that has up to {LONGEST_NAME} letters, digits, and - _ + . ' ( )",
        excerpt(name)
    );
    Err(invalid(source, name, detail))
}

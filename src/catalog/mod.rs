//! The named patterns, embedded from `samples/patterns`. Their facts are in their own comment lines.

use std::sync::LazyLock;

use include_dir::{Dir, File, include_dir};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    budget::Budget,
    error::{Code, Error, Result},
    format::{self, PatternFile},
    hash::HashMap,
    text::{excerpt, nearest},
};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/samples/patterns");

const KINDS: [&str; 7] = ["still_life", "oscillator", "spaceship", "gun", "puffer", "methuselah", "circuit"];

/// A classic pattern.
#[derive(Serialize, ToSchema)]
pub struct Entry {
    /// What the `name` parameter takes.
    pub name: &'static str,
    pub title: &'static str,
    /// One of still_life, oscillator, spaceship, gun, puffer, methuselah and circuit.
    pub kind: &'static str,
    pub description: &'static str,
    /// Unless it is B3/S23.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'static str>,
    aliases: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    discoverer: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    year: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u32>,
    /// The generation at which a methuselah settles or dies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifespan: Option<u32>,
    #[serde(skip)]
    rle: &'static str,
}

impl Entry {
    fn of(file: &'static File) -> Option<Self> {
        let rle = file.contents_utf8()?;
        let line = |start: &str| rle.lines().find_map(|line| line.strip_prefix(start));
        let credit = line("#O ").unwrap_or_default();
        let (before, last) = credit.rsplit_once(", ").unwrap_or(("", credit));
        let year = last.parse().ok();
        Some(Self {
            name: file.path().file_stem()?.to_str()?,
            title: line("#N ")?,
            kind: line("#C kind: ")?,
            description: line("#C ")?,
            rule: line("x = ")?.split_once("rule = ").map(|(_, rule)| rule).filter(|&rule| rule != "B3/S23"),
            aliases: line("#C aliases: ").map_or(Vec::new(), |aliases| aliases.split(", ").collect()),
            discoverer: Some(if year.is_some() { before } else { credit }).filter(|name| !name.is_empty()),
            year,
            period: line("#C period: ").and_then(|period| period.parse().ok()),
            lifespan: line("#C lifespan: ").and_then(|lifespan| lifespan.parse().ok()),
            rle,
        })
    }

    pub fn read(&self, budget: &Budget) -> Result<PatternFile> {
        format::read_rle(self.rle, budget)
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

/// Life's come first. They are by kind, and then by name.
pub fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut entries: Vec<_> = FILES.files().filter_map(Entry::of).collect();
        entries.sort_by_key(|entry| {
            (entry.rule.is_some(), KINDS.iter().position(|&kind| kind == entry.kind), entry.name)
        });
        entries
    });
    &ENTRIES
}

/// Forgives case, spaces and punctuation.
pub fn find(name: &str) -> Result<&'static Entry> {
    fn letters(name: &str) -> String {
        name.chars().filter(|letter| letter.is_alphanumeric()).take(64).collect::<String>().to_lowercase()
    }
    static BY_LETTERS: LazyLock<HashMap<String, &Entry>> = LazyLock::new(|| {
        let keyed = |entry: &'static Entry| {
            entry.names().chain([entry.title]).map(move |name| (letters(name), entry))
        };
        entries().iter().flat_map(keyed).collect()
    });
    BY_LETTERS.get(&letters(name)).copied().ok_or_else(|| {
        let suggestion = nearest(name, entries().iter().flat_map(Entry::names));
        let detail = format!("the catalog has no {}; did you mean `{suggestion}`?", excerpt(name));
        Error::new(Code::UnknownName, detail)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_an_entry_under_each_of_its_names() {
        assert_eq!(entries().len(), FILES.files().count());
        for entry in entries() {
            assert!(KINDS.contains(&entry.kind), "{}", entry.name);
            assert!(
                entry.names().chain([entry.title]).all(|name| find(name).unwrap().name == entry.name),
                "{}",
                entry.name
            );
        }
    }
}

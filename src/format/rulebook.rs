//! The rule tables that a name may refer to, beside the rules that every server knows.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{
    decode::with_text,
    rule_file,
    source::{Rules, Source},
    wrapper,
};
use crate::{
    budget::{Budget, SizeLimits},
    error::{Code, Error, Result},
    life::{Rule, RuleSpec},
    text::excerpt,
};

/// Reads the whole text of a `.rule` file.
pub fn read_rule_file(text: &str, budget: &Budget) -> Result<Rule> {
    let mut source = Source::new(text, budget);
    if !source.body.starts_with("@RULE") {
        wrapper::unwrap(&mut source, &mut Vec::new());
    }
    rule_file::read(&source, source.lines())
}

/// The `.rule` files of a folder, as it was listed once. A name only picks from that list, and is never a path.
#[derive(Debug)]
pub struct RuleFolder {
    /// By name in lower case. The time tells one edition of the folder from another.
    files: BTreeMap<String, (PathBuf, Option<SystemTime>)>,
}

impl RuleFolder {
    pub fn list(folder: &Path) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for path in fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path())) {
            let path = path?;
            let file_name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            if let Some(name) = file_name.strip_suffix(".rule").filter(|_| path.is_file()) {
                files.insert(name.into(), (path.clone(), path.metadata()?.modified().ok()));
            }
        }
        Ok(Self { files })
    }

    fn read(&self, name: &str, budget: &Budget) -> Option<Result<Rule>> {
        let (path, _) = self.files.get(&name.to_lowercase())?;
        let read = || {
            let _memory = budget.reserve(usize::try_from(path.metadata()?.len()).unwrap_or(usize::MAX))?;
            with_text(&fs::read(path)?, &SizeLimits::NONE, budget, |text| read_rule_file(text, budget))
        };
        // The line is one of that file, and not of the pattern that names it.
        Some(read().map_err(|error| match error.position() {
            Some(_) => {
                Error::new(error.code(), format!("in the file of the rule {}, {error}", excerpt(name)))
            }
            None => error,
        }))
    }
}

#[derive(Clone, Default)]
pub struct Rulebook {
    /// The rule that will be run, whatever a file names.
    pub chosen: Option<Rule>,
    pub folder: Option<&'static RuleFolder>,
}

impl Rules for Rulebook {
    /// A table at hand comes first, then the rules that every server knows, and then the folder.
    fn find(&self, text: &str, own: Option<&Rule>, budget: &Budget) -> Result<RuleSpec> {
        RuleSpec::parse_with(text, |name, usual| {
            let is_named =
                |rule: &&Rule| rule.file().is_some() && rule.to_string().eq_ignore_ascii_case(name);
            let is_unknown = usual
                .as_ref()
                .is_err_and(|error| matches!(error.code(), Code::InvalidRule | Code::UnsupportedRule));
            let at_hand = self.chosen.iter().chain(own).find(is_named).cloned().map(Ok);
            at_hand.or_else(|| self.folder.filter(|_| is_unknown)?.read(name, budget))
        })
    }

    fn states(&self) -> u16 {
        self.chosen.as_ref().map_or(2, Rule::states)
    }
}

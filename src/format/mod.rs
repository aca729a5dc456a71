//! Pattern files. Readers are chosen by content, and take a file as its author meant it or refuse it.

mod decode;
mod rle;
mod source;

use crate::life::{Budget, Pattern, Rect, Result, Rule, RuleSpec, World};
pub use decode::{Text, body_too_large};
pub use rle::write as write_rle;
use source::Source;

/// What a file says, in Golly's coordinates: a bounded grid has (0,0) at its center.
pub struct PatternFile {
    pub pattern: Pattern,
    pub about: About,
}

/// What a file says besides its cells.
#[derive(Default)]
pub struct About {
    /// The rectangle that the file describes, blank margins included.
    pub frame: Option<Rect>,
    pub rule: Option<Rule>,
    pub world: Option<World>,
    pub generation: u64,
    pub warnings: Vec<String>,
}

impl About {
    fn set_rule(&mut self, spec: RuleSpec) {
        self.rule = Some(spec.rule);
        self.world = spec.world;
    }
}

/// What a writer records besides the cells, which it takes in our coordinates.
#[derive(Clone, Copy)]
pub struct Caption {
    pub rule: Rule,
    pub world: World,
    pub generation: u64,
}

impl Caption {
    fn rule_spec(&self) -> RuleSpec {
        RuleSpec { rule: self.rule, world: Some(self.world) }
    }
}

pub fn read(text: &str, budget: &Budget) -> Result<PatternFile> {
    rle::read(&Source::new(text, budget))
}

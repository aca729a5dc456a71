//! What a file says besides its cells.

use crate::life::{Rect, Rule, RuleSpec, World};

/// What a file says besides its cells.
#[derive(Clone, Default)]
pub struct About {
    /// The rectangle that the file describes, blank margins included.
    pub frame: Option<Rect>,
    pub rule: Option<Rule>,
    pub world: Option<World>,
    pub has_marks: bool,
    pub generation: u64,
    pub warnings: Vec<String>,
}

impl About {
    pub(super) fn set_rule(&mut self, spec: RuleSpec) {
        self.rule = Some(spec.rule);
        self.world = spec.world;
        self.has_marks = spec.has_marks;
    }
}

/// What a writer records besides the cells, which it takes in our coordinates.
#[derive(Clone, Copy)]
pub struct Caption<'a> {
    pub rule: &'a Rule,
    pub world: World,
    pub generation: u64,
}

impl Caption<'_> {
    pub(super) fn rule_spec(&self) -> RuleSpec {
        RuleSpec { rule: self.rule.clone(), world: Some(self.world), has_marks: false }
    }
}

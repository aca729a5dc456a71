//! A rule together with a world, and the few questions that decide which algorithms can serve them.

use super::{
    rule::{Family, Lifelike, Rule},
    world::World,
};

#[derive(Clone, Copy)]
pub struct Universe<'a> {
    pub rule: &'a Rule,
    pub world: World,
}

impl<'a> Universe<'a> {
    /// Whether HashLife can run it. That needs the infinite plane, and a rule that sees only the adjacent cells.
    pub fn supports_hashlife(self) -> bool {
        self.world == World::PLANE && self.rule.range() == 1
    }

    /// The rule, if tiles can store its cells as planes of bits. Otherwise they store a byte for each cell.
    pub fn bit_rule(self) -> Option<&'a Lifelike> {
        if let Family::Lifelike(rule) = &self.rule.0 { Some(rule) } else { None }
    }

    /// Whether a state can be split into objects, and these can be counted and named.
    pub fn has_objects(self) -> bool {
        /// Splitting takes time in proportion to the area of a neighborhood, for each cell in it.
        const MAX_RANGE: i64 = 10;
        let is_supported = matches!(self.rule.0, Family::Lifelike(_) | Family::Ranged(_));
        is_supported && self.rule.range() <= MAX_RANGE && !self.rule.has_b0() && self.world.is_plain()
    }
}

//! A rule of any family, and what all families can be asked.

use std::{fmt, sync::Arc};

use super::{
    backgrounds::Backgrounds,
    lifelike::{Lifelike, Neighborhood},
    ranged::Ranged,
    table::{Table, inputs},
};
use crate::{
    error::{Code, Error, Result},
    life::{geometry::Cell, world::World},
    text::excerpt,
};

/// What makes cells live and die. It is parsed from any usual spelling, and displayed in the canonical one.
///
/// ```
/// let rule: lifecast::Rule = "HighLife".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
///
/// let rule: lifecast::Rule = "Brian's Brain".parse()?;
/// assert_eq!((rule.to_string().as_str(), rule.states()), ("/2/3", 3));
/// # Ok::<(), lifecast::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rule(pub(crate) Family);

#[derive(Clone, PartialEq, Eq)]
pub enum Family {
    Lifelike(Lifelike),
    Ranged(Arc<Ranged>),
    Table(Arc<Table>),
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self(Family::Lifelike(Lifelike::LIFE));

    /// How many states a cell can be in, from 2 to 256.
    pub fn states(&self) -> u16 {
        match &self.0 {
            Family::Lifelike(rule) => rule.states,
            Family::Ranged(rule) => rule.states,
            Family::Table(table) => table.decisions.states,
        }
    }

    /// How far a cell sees, which is the speed of light.
    pub(crate) fn range(&self) -> i64 {
        if let Family::Ranged(rule) = &self.0 { rule.range } else { 1 }
    }

    /// The definition: a cell's next state, from the true states at offsets within the range.
    pub(crate) fn next_state(&self, state_at: impl Fn(Cell) -> u8) -> u8 {
        match &self.0 {
            Family::Lifelike(rule) => rule.next_state(state_at),
            Family::Ranged(rule) => rule.next_state(state_at),
            Family::Table(table) => table.decisions.next_state(state_at),
        }
    }

    /// The rule, if a cell is one bit to it and it sees only 3x3.
    pub(crate) fn on_bits(&self) -> Option<&Lifelike> {
        match &self.0 {
            Family::Lifelike(rule) if rule.states == 2 => Some(rule),
            _ => None,
        }
    }

    /// The same, if empty space also stays empty.
    pub(crate) fn classic(&self) -> Option<&Lifelike> {
        self.on_bits().filter(|_| !self.has_b0())
    }

    /// Whether it is meant for a grid of hexagons.
    pub(crate) fn is_hexagonal(&self) -> bool {
        match &self.0 {
            Family::Lifelike(rule) => rule.neighborhood() == Neighborhood::Hexagonal,
            Family::Ranged(rule) => rule.is_hexagonal(),
            Family::Table(table) => inputs::are_hexagonal(table.decisions.inputs),
        }
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        if let Family::Table(table) = &self.0 { Some(table) } else { None }
    }

    /// The text that has to go along with the rule's name.
    pub(crate) fn file(&self) -> Option<&str> {
        self.table()?.file.as_deref()
    }

    /// Whether cells are born in empty space. Such a rule has two states.
    pub(crate) fn has_b0(&self) -> bool {
        self.backgrounds().after(false, 1)
    }

    pub(crate) fn backgrounds(&self) -> Backgrounds {
        Backgrounds::new(|background| match &self.0 {
            Family::Ranged(rule) => rule.lives_among_its_like(background.into()),
            _ => self.next_state(|_| background.into()) != 0,
        })
    }

    /// Fails where the rule has no meaning in a world.
    pub(crate) fn check_world(&self, world: World) -> Result<()> {
        if self.range() == 1 || world.is_straight() {
            return Ok(());
        }
        let detail = format!(
            "a rule of range {} cannot run in a {world}; a plain torus or a box takes it",
            self.range()
        );
        Err(Error::new(Code::UnsupportedWorld, detail))
    }

    pub(crate) fn has_state(&self, state: u8) -> bool {
        u16::from(state) < self.states()
    }

    /// Fails with a code if the rule lacks a state.
    pub(crate) fn check_state(&self, state: u8, code: Code) -> Result<()> {
        if self.has_state(state) {
            return Ok(());
        }
        let (rule, highest) = (excerpt(&self.to_string()), self.states() - 1);
        let detail =
            format!("a cell is in state {state}, but the rule {rule} has only the states 0 to {highest}");
        Err(Error::new(code, detail))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Family::Lifelike(rule) => rule.fmt(f),
            Family::Ranged(rule) => rule.fmt(f),
            Family::Table(table) => f.write_str(&table.name),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

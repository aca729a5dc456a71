//! Defines [`Rule`], which holds a rule of any family and forwards each question to that family.

use std::{fmt, sync::Arc};

use super::{
    backgrounds::Backgrounds,
    lifelike::{Lifelike, Neighborhood},
    marks::{Marked, Marks},
    ranged::Ranged,
    table::{Colors, Table, inputs},
};
use crate::{
    error::{Code, Error, Result},
    life::{geometry::Cell, symmetry::Orientation, world::World},
    text::excerpt,
};

/// A cellular automaton rule, which gives each cell's next state from its neighbors.
///
/// Parse it from a name or from any common notation. It is displayed in canonical notation.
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
    /// A rule on the 3x3 neighborhood, such as Life or a Generations rule.
    Lifelike(Lifelike),
    /// A Larger than Life or HROT rule, which counts neighbors over a longer range.
    Ranged(Arc<Ranged>),
    /// A rule table, such as WireWorld.
    Table(Arc<Table>),
    /// A History or Super rule that runs with all its states.
    Marked(Marked),
    /// One of Wolfram's elementary one-dimensional automata, by its number. It runs in a world of one row.
    Elementary(u8),
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self(Family::Lifelike(Lifelike::LIFE));

    /// How many states a cell can be in, from 2 to 256.
    pub fn states(&self) -> u16 {
        match &self.0 {
            Family::Lifelike(rule) => rule.states,
            Family::Ranged(rule) => rule.states,
            Family::Table(table) => table.decision_tree.states,
            Family::Marked(rule) => rule.marks.states(),
            Family::Elementary(_) => 2,
        }
    }

    /// Whether this is a Generations rule, of any range.
    pub(crate) fn has_dying_states(&self) -> bool {
        matches!(self.0, Family::Lifelike(_) | Family::Ranged(_)) && self.states() > 2
    }

    /// The distance to a cell's farthest neighbor. No change can spread faster than this many cells in a generation.
    pub(crate) fn range(&self) -> i64 {
        if let Family::Ranged(rule) = &self.0 { rule.range } else { 1 }
    }

    /// Computes a cell's next state. This is the reference definition, which the engines must agree with.
    ///
    /// `state_at` takes an offset from the cell and returns the actual state there, not its difference from the
    /// background.
    pub(crate) fn next_state(&self, state_at: impl Fn(Cell) -> u8) -> u8 {
        match &self.0 {
            Family::Lifelike(rule) => rule.next_state(state_at),
            Family::Ranged(rule) => rule.next_state(state_at),
            Family::Table(table) => table.decision_tree.next_state(state_at),
            Family::Marked(rule) => rule.next_state(state_at),
            Family::Elementary(number) => {
                number >> (-1..=1).fold(0, |case, x| case << 1 | state_at(Cell::new(x, 0))) & 1
            }
        }
    }

    /// Whether a cell touches the one at this offset, which must be within the range. Squares touch at their corners
    /// too, but hexagons that lie north-east and south-west of each other do not. Under a rule of a longer range, a cell
    /// touches all that it counts.
    pub(crate) fn touches(&self, offset: Cell) -> bool {
        match &self.0 {
            Family::Ranged(rule) => offset == Cell::ORIGIN || rule.weight(offset) != 0,
            _ => (offset.x - offset.y).abs() < 2 || !self.is_hexagonal(),
        }
    }

    /// The orientations in which every pattern evolves alike: up to 8 on squares, and up to 12 on hexagons. For the
    /// families that have no objects, the list is empty.
    pub(crate) fn orientations(&self) -> Vec<Orientation> {
        let grid = if self.is_hexagonal() { Neighborhood::Hexagonal } else { Neighborhood::Moore };
        let mut orientations = grid.orientations();
        orientations.retain(|&orientation| match &self.0 {
            Family::Lifelike(rule) => rule.is_symmetric_under(orientation),
            Family::Ranged(rule) => {
                rule.offsets().all(|offset| rule.weight(offset) == rule.weight(orientation.apply(offset)))
            }
            _ => false,
        });
        orientations
    }

    /// The rule, if it has two states and sees only the 3x3 square around a cell.
    pub(crate) fn as_two_state(&self) -> Option<&Lifelike> {
        match &self.0 {
            Family::Lifelike(rule) if rule.states == 2 => Some(rule),
            _ => None,
        }
    }

    /// The rule, if it has two states, sees only 3x3 cells, and leaves empty space empty.
    pub(crate) fn as_two_state_without_b0(&self) -> Option<&Lifelike> {
        self.as_two_state().filter(|_| !self.has_b0())
    }

    /// Whether the rule is meant for a hexagonal grid.
    pub(crate) fn is_hexagonal(&self) -> bool {
        match &self.0 {
            Family::Lifelike(rule) | Family::Marked(Marked { rule, .. }) => {
                rule.neighborhood() == Neighborhood::Hexagonal
            }
            Family::Ranged(rule) => rule.is_hexagonal(),
            Family::Table(table) => inputs::are_hexagonal(table.decision_tree.inputs),
            Family::Elementary(_) => false,
        }
    }

    pub(crate) fn table(&self) -> Option<&Table> {
        if let Family::Table(table) = &self.0 { Some(table) } else { None }
    }

    /// The colors that the rule defines for its states. Most rules define none.
    pub(crate) fn colors(&self) -> Colors {
        match &self.0 {
            Family::Table(table) => table.colors.clone(),
            Family::Marked(rule) => rule.marks.colors(),
            _ => Colors::new(),
        }
    }

    /// Whether this is a History or Super rule that runs with all its states.
    pub(crate) fn has_marks(&self) -> bool {
        matches!(self.0, Family::Marked(_))
    }

    /// Returns this two-state rule with the extra states of a History or Super rule.
    pub(crate) fn with_marks(&self, marks: Marks) -> Result<Self> {
        let rule = self.as_two_state_without_b0().filter(|rule| rule.wolfram_number().is_none()).ok_or_else(|| {
            let detail = format!(
                "marks run only under a rule of range 1 that has no B0 and is no Wolfram rule, so not under {}",
                excerpt(&self.to_string())
            );
            Error::new(Code::UnsupportedRule, detail).with_hint("`marks=false` reads the odd states as live cells")
        })?;
        Ok(Self(Family::Marked(Marked { rule: *rule, marks })))
    }

    /// Whether the rule is an elementary automaton, in which each generation replaces the world's only row.
    pub(crate) fn is_one_dimensional(&self) -> bool {
        matches!(self.0, Family::Elementary(_))
    }

    /// Whether a state without live cells is followed by one that has some. Only odd Wolfram rules do that, because
    /// under B0 the cells that count are those that differ from the background.
    pub(crate) fn revives_empty_world(&self) -> bool {
        matches!(self.0, Family::Elementary(number) if number % 2 == 1)
    }

    /// The text of the `.rule` file that defines the rule. Built-in rules have none.
    pub(crate) fn file(&self) -> Option<&str> {
        Some(&self.table()?.file.as_ref()?.text)
    }

    /// Whether cells are born in empty space. Only rules with two states can do that.
    pub(crate) fn has_b0(&self) -> bool {
        self.backgrounds().after(false, 1)
    }

    pub(crate) fn backgrounds(&self) -> Backgrounds {
        Backgrounds::new(|background| match &self.0 {
            Family::Ranged(rule) => rule.lives_in_uniform_neighborhood(background.into()),
            // The engine for these rules stores the actual live cells, so their background always counts as dead.
            Family::Elementary(_) => false,
            _ => self.next_state(|_| background.into()) != 0,
        })
    }

    pub(crate) fn wolfram_number(&self) -> Option<u8> {
        match &self.0 {
            Family::Lifelike(rule) => rule.wolfram_number(),
            Family::Elementary(number) => Some(*number),
            _ => None,
        }
    }

    /// Adapts the rule to a world, or fails if it cannot run there.
    ///
    /// Only Wolfram rules change. They are one-dimensional in a world of one row, and elsewhere run in two dimensions
    /// as in Golly. An odd one turns dead cells alive, so it needs a finite row.
    pub(crate) fn in_world(self, world: World) -> Result<Self> {
        if self.range() > 1 && !world.has_straight_edges() {
            let detail = format!(
                "a rule of range {} cannot run in a {world}; use the plane, a plain torus or a box",
                self.range()
            );
            return Err(Error::new(Code::UnsupportedWorld, detail));
        }
        let sides = world.sides();
        match self.wolfram_number() {
            None => Ok(self),
            Some(number) if sides.height == 1 && sides.width > 0 => Ok(Self(Family::Elementary(number))),
            Some(number) if number % 2 == 1 => {
                let detail = format!("the odd Wolfram rule {self} would fill the whole {world}");
                let hint = "give an even rule, or a world of one row with `width` and `height=1`";
                Err(Error::new(Code::InvalidRule, detail).with_hint(hint))
            }
            Some(number) if sides.height == 1 => Ok(Self(Family::Elementary(number))),
            Some(number) => Ok(Self(Family::Lifelike(Lifelike::wolfram(number)))),
        }
    }

    pub(crate) fn has_state(&self, state: u8) -> bool {
        u16::from(state) < self.states()
    }

    /// Fails with the error code `code` if the rule has no such state.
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
            Family::Marked(rule) => rule.fmt(f),
            Family::Elementary(number) => write!(f, "W{number}"),
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

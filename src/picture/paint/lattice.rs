//! How cells lie in a picture.
//!
//! Golly keeps hexagons as squares without two of their corners. To draw them, each row is moved half a cell further
//! left than the one above. Whole cells of that are taken off the coordinates, and only odd rows keep their half.

use crate::{
    error::Result,
    life::{Cell, Rect, Rule, State, StateVisitor, tally_strip},
};

/// Beyond this population, rows are moved a whole square at a time.
const MOST_CELLS_TO_WALK: u128 = 1 << 22;

/// The shape of the cells in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, serde::Serialize)]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Lattice {
    Square,
    Hexagonal,
}

impl Lattice {
    pub fn of(rule: &Rule) -> Self {
        if rule.is_hexagonal() { Self::Hexagonal } else { Self::Square }
    }

    /// The rectangle of the picture that holds one of the world.
    pub fn cover(self, area: Rect) -> Rect {
        match self {
            Self::Square => area,
            Self::Hexagonal => Rect::from_edges(
                area.x - ((area.bottom() - 1) >> 1) - 1,
                area.y,
                area.right() - (area.y >> 1),
                area.bottom(),
            ),
        }
    }

    /// The rectangle of the world that holds one of the picture.
    pub fn source(self, area: Rect) -> Rect {
        match self {
            Self::Square => area,
            Self::Hexagonal => {
                let slanted = Rect::from_edges(
                    area.x + (area.y >> 1),
                    area.y,
                    area.right() + ((area.bottom() - 1) >> 1),
                    area.bottom(),
                );
                slanted.intersection(Rect::EVERYWHERE).unwrap_or_default()
            }
        }
    }

    /// In the picture, around the cells in a rectangle of the world.
    pub fn bounds(self, state: &dyn State, within: Rect) -> Result<Option<Rect>> {
        let Some(all) = state.bounds() else { return Ok(None) };
        if self == Self::Square && within.encloses(all) || state.population() > MOST_CELLS_TO_WALK {
            return Ok(all.intersection(within).map(|bounds| self.cover(bounds)));
        }
        let mut bounds = None::<Rect>;
        state.strips(within, &mut |strip| {
            bounds = bounds.into_iter().chain([self.cover(strip.bounds())]).reduce(Rect::union);
            Ok(())
        })?;
        Ok(bounds)
    }

    /// As [`State::strips_by_state`], in the picture.
    pub fn strips(self, state: &dyn State, within: Rect, visit: &mut StateVisitor) -> Result<()> {
        if self == Self::Square {
            return state.strips_by_state(within, visit);
        }
        state.strips_by_state(self.source(within), &mut |strip, state| {
            strip
                .moved(Cell::new(-(strip.y >> 1), 0))
                .clipped(within)
                .map_or(Ok(()), |strip| visit(strip, state))
        })
    }

    /// As [`State::tally`], in the picture.
    pub fn tally(
        self,
        state: &dyn State,
        within: Rect,
        level: u32,
        visit: &mut dyn FnMut(Cell, f64) -> Result<()>,
    ) -> Result<()> {
        match self {
            Self::Square => state.tally(within, level, visit),
            Self::Hexagonal if state.population() <= MOST_CELLS_TO_WALK => {
                self.strips(state, within, &mut |strip, _| tally_strip(strip, within, level, visit))
            }
            Self::Hexagonal => {
                let source = self.source(within);
                let left = source.x - ((source.x - within.x) & ((1 << level) - 1));
                let width = (((source.right() - left) >> level) + 1) << level;
                state.tally(Rect { x: left, width, ..source }, level, &mut |Cell { x, y }, count| {
                    Some(Cell::new(x - (y >> 1), y))
                        .filter(|&cell| within.contains(cell))
                        .map_or(Ok(()), |cell| visit(cell, count))
                })
            }
        }
    }
}

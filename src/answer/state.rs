//! A state as JSON, on one line. It is written piece by piece, because it may list millions of cells.

use std::io::Write;

use super::{evolve::Evolution, options::Include, output::Output};
use crate::life::{Cell, Pattern, Rect, Result, State};

pub struct JsonWriter<'a> {
    evolution: Evolution<'a>,
    include: Include,
    /// What a grid covers, if that does not depend on the state.
    grid_area: Option<Rect>,
    quote: &'static str,
}

impl<'a> JsonWriter<'a> {
    pub fn new(evolution: Evolution<'a>) -> Result<Self> {
        let Evolution { options, seed, .. } = evolution;
        let writer = Self {
            evolution,
            include: options.include.unwrap_or(if seed.is_grid { Include::Grid } else { Include::Cells }),
            grid_area: options.view.or(seed.world.rect()).or(seed.window),
            quote: options.number_quote(),
        };
        if let (Include::Grid, Some(area)) = (writer.include, writer.grid_area) {
            evolution.check_area(area)?;
        }
        Ok(writer)
    }

    pub fn write(&self, state: &dyn State, generation: u64, out: &mut Output) -> Result<()> {
        let (Evolution { seed, budget, .. }, q) = (self.evolution, self.quote);
        let bounds = state.bounds();
        let area = self.grid_area.or(bounds).unwrap_or_default();
        let listed = match self.include {
            Include::Cells => Some(self.evolution.cells_in_view(state)?),
            Include::Grid => {
                self.evolution.check_area(area)?;
                Some(Pattern::copy(state, area, Cell::ORIGIN, budget)?)
            }
            Include::None => None,
        };

        let (generation, population) = (seed.generation + generation, state.population());
        write!(out, r#"{{"generation":{q}{generation}{q},"population":{q}{population}{q},"bounds":"#)?;
        match bounds {
            Some(Rect { x, y, width, height }) => {
                write!(
                    out,
                    r#"{{"x":{q}{x}{q},"y":{q}{y}{q},"width":{q}{width}{q},"height":{q}{height}{q}}}"#
                )?;
            }
            None => out.write_all(b"null")?,
        }
        write!(out, r#","rule":"{}","topology":"{}""#, seed.rule, seed.world.topology())?;
        if let Some(Rect { x: 0, y: 0, width, height }) = seed.world.rect().or(seed.window) {
            write!(out, r#","width":{q}{width}{q},"height":{q}{height}{q}"#)?;
        }
        if !seed.warnings.is_empty() {
            write!(out, r#","warnings":{}"#, serde_json::Value::from(&seed.warnings[..]))?;
        }
        match listed {
            Some(pattern) if self.include == Include::Grid => self.write_grid(&pattern, area, out)?,
            Some(pattern) => self.write_cells(&pattern, out)?,
            None => {}
        }
        Ok(out.write_all(b"}\n")?)
    }

    fn write_cells(&self, pattern: &Pattern, out: &mut Output) -> Result<()> {
        let (mut x, mut y, q) = (itoa::Buffer::new(), itoa::Buffer::new(), self.quote);
        out.write_all(br#","cells":["#)?;
        for (index, cell) in pattern.cells().enumerate() {
            for piece in [
                if index == 0 { "[" } else { ",[" },
                q,
                x.format(cell.x),
                q,
                ",",
                q,
                y.format(cell.y),
                q,
                "]",
            ] {
                out.write_all(piece.as_bytes())?;
            }
        }
        Ok(out.write_all(b"]")?)
    }

    fn write_grid(&self, pattern: &Pattern, area: Rect, out: &mut Output) -> Result<()> {
        if area.corner() != Cell::ORIGIN {
            write!(out, r#","grid_origin":[{q}{}{q},{q}{}{q}]"#, area.x, area.y, q = self.quote)?;
        }
        let mut live = pattern.cells().peekable();
        out.write_all(br#","grid":["#)?;
        for y in area.y..area.bottom() {
            out.write_all(if y == area.y { b"[" } else { b",[" })?;
            for x in area.x..area.right() {
                let digit = if live.next_if_eq(&Cell::new(x, y)).is_some() { b'1' } else { b'0' };
                out.write_all(&[digit, if x + 1 < area.right() { b',' } else { b']' }])?;
            }
        }
        Ok(out.write_all(b"]")?)
    }
}

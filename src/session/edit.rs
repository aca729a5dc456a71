//! The commands that change the cells or the world, and the one that hands them out.

use super::{
    Session,
    command::{Command, member},
};
use crate::{
    job::{
        Format,
        evolve::Evolution,
        options::{CellList, Options},
        output::{Head, Output, Sink},
        seed::{self, Seed},
    },
    life::{Cell, Code, Error, Figure, Pattern, Rect, Reservation, Result, State, Tree, grouped},
};

struct MemorySink<'a> {
    bytes: Vec<u8>,
    memory: Reservation,
    warnings: &'a mut Vec<String>,
}

impl Sink for MemorySink<'_> {
    fn begin(&mut self, head: Head) {
        *self.warnings = head.warnings;
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.memory.extend(&mut self.bytes, bytes)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Session {
    /// Clears a rectangle, then erases, then draws. An upload is more cells to draw.
    pub(super) fn edit(&mut self, command: &Command, upload: Vec<u8>) -> Result<()> {
        let (mut moment, budget) = (self.snapshot()?, &self.budget);
        if let Some(area) = member::<Rect>("clear", command.clear, budget)? {
            let cleared = self.settings.limits.listed(&moment.cells, Some(area), budget)?;
            moment.cells.paint(&cleared, false)?;
        }
        let uploaded = if upload.is_empty() { None } else { self.options(command, upload)?.cells };
        let strokes = [
            (member("erase", command.erase, budget)?, false),
            (member("draw", command.draw, budget)?, true),
            (uploaded, true),
        ];
        for (cells, alive) in strokes {
            let Some(CellList(cells)) = cells else { continue };
            moment.cells.paint(
                &Pattern::from_cells(cells.cells().filter_map(|cell| moment.world.locate(cell)), budget)?,
                alive,
            )?;
        }
        self.record(moment, false, command.merge)
    }

    /// Changes the rule or the world. Cells that lie outside a new world are moved to its middle.
    pub(super) fn configure(&mut self, options: Options) -> Result<Vec<String>> {
        let (mut moment, mut warnings) = (self.snapshot()?, Vec::new());
        moment.rule = options.rule.map_or(moment.rule, |spec| spec.rule);
        (moment.world, _) =
            seed::world(&options, options.rule.and_then(|spec| spec.world).or(Some(moment.world)))?;
        if let Some((area, bounds)) =
            moment.world.rect().zip(moment.cells.bounds()).filter(|(area, bounds)| !area.encloses(*bounds))
        {
            let offset = area.size().half() - bounds.size().half() - bounds.corner();
            let inside = Pattern::copy(&moment.cells, area.moved(-offset), offset, &self.budget)?;
            let clipped = moment.cells.population() - inside.population();
            if clipped > 0 {
                warnings.push(format!(
                    "live cells outside the {} were clipped: {}",
                    moment.world,
                    grouped(clipped)
                ));
            }
            moment.cells = Tree::copy(&inside, Cell::ORIGIN, &self.budget)?;
        }
        self.record(moment, false, false).map(|()| warnings)
    }

    /// The present, as the route would write it.
    pub(super) fn export(
        &mut self,
        command: &Command,
        warnings: &mut Vec<String>,
    ) -> Result<(Vec<u8>, Reservation)> {
        let format = Format::from_suffix(command.format.unwrap_or("rle"));
        let format = format.ok_or_else(|| {
            Error::new(Code::InvalidParameter, "no format has this suffix").in_field("format")
        })?;
        let moment = self.snapshot()?;
        let seed = Seed {
            figure: Figure::Tree(Box::new(moment.cells)),
            rule: moment.rule,
            world: moment.world,
            window: None,
            generation: moment.generation,
            is_grid: false,
            warnings: Vec::new(),
        };
        let (options, limits, budget) =
            (self.options(command, Vec::new())?, &self.settings.limits, &self.budget);
        let mut sink = MemorySink { bytes: Vec::new(), memory: budget.reservation(), warnings };
        let mut out = Output::new(&mut sink, limits, budget);
        Evolution { options: &options, seed: &seed, limits, budget }.write(format, &mut out)?;
        out.finish()?;
        Ok((sink.bytes, sink.memory))
    }
}

//! Pictures: turns the options into a style and a viewport, and draws the frames.

mod camera;
mod length;

use std::cell::LazyCell;

use super::{
    Format,
    evolve::{Evolution, Run},
    frames::Frames,
    output::Output,
};
use crate::{
    analysis::{self, Fate},
    life::{Cell, Code, Pattern, Result},
    render::{self, GifWriter, Painter, Playback, Readout, Style, Viewport, Zoom},
};
use camera::Shot;

const DEFAULT_SIZE: usize = 512;
/// The probe that tells what a seed is, in generations and in cell-generations.
const PROBE_GENERATIONS: u64 = 30_000;
const PROBE_EFFORT: u64 = 80_000_000;

/// A run with a painter watching it.
struct Scene {
    run: Run,
    shot: Shot,
    viewport: Viewport,
    painter: Painter,
}

impl Evolution<'_> {
    pub fn write_gif(&self, generations: Option<u64>, out: &mut Output) -> Result<()> {
        let given = generations.map(|last| self.frames(last)).transpose()?;
        let fate = LazyCell::new(|| self.probe());
        let fate = || fate.clone();
        let frames = given.map_or_else(|| self.suitable_frames(&fate()?), Ok)?;
        let mut scene = self.scene(self.shot(frames, fate)?, frames)?;

        let delay_ms = self.options.delay_ms.map_or(80, u64::from) as u16;
        let playback = Playback { delay_ms, repeats: self.options.r#loop.unwrap_or(true) };
        let mut gif = GifWriter::new(&scene.painter, playback, self.budget)?;
        out.begin(self.head(Format::Gif, &mut scene.run, frames)?);
        for generation in frames.generations() {
            self.look(&mut scene, generation)?;
            let state = scene.run.go_to(generation)?;
            let readout =
                || Readout { generation: self.seed.generation + generation, population: state.population() };
            gif.add(scene.painter.image(readout)?, out)?;
        }
        gif.finish(out)
    }

    pub fn write_still(&self, format: Format, generation: u64, out: &mut Output) -> Result<()> {
        let frames = Frames::only(generation);
        let mut scene = match self.fixed_window() {
            Some(window) => self.scene(Shot::fixed(window), frames)?,
            // Without a history to draw, the run that finds the bounds can be the one that is drawn.
            None => {
                let mut run = self.start(generation)?;
                let shot = Shot::fixed(self.framed(run.go_to(generation)?.bounds()));
                if self.style().history() == 0 {
                    self.scene_of(run, shot)?
                } else {
                    self.scene(shot, frames)?
                }
            }
        };
        out.begin(self.head(format, &mut scene.run, frames)?);
        let in_view = self.look(&mut scene, generation)?;
        let readout = Readout {
            generation: self.seed.generation + generation,
            population: scene.run.go_to(generation)?.population(),
        };
        if format == Format::Png {
            return render::write_png(&scene.painter, readout, self.budget, out);
        }
        self.limits.check_cells(in_view as u128, |count| {
            format!("the SVG would have {count} live cells (a .png has no such limit)")
        })?;
        render::write_svg(&scene.painter, readout, self.budget, out)
    }

    fn probe(&self) -> Result<Option<Fate>> {
        let seed = self.seed;
        match analysis::fate(
            &*seed.figure,
            seed.rule,
            seed.world,
            PROBE_GENERATIONS,
            PROBE_EFFORT,
            self.budget,
        ) {
            Err(error) if matches!(error.code(), Code::MemoryLimit | Code::CoordinateLimit) => Ok(None),
            fate => fate.map(Some),
        }
    }

    fn style(&self) -> Style {
        let (options, theme) = (self.options, self.options.theme.unwrap_or_default().style());
        let (live, dead) =
            (options.live_color.unwrap_or(theme.live), options.dead_color.unwrap_or(theme.dead));
        let keeps_trail = (live, dead) == (theme.live, theme.dead) || theme.born.is_some();
        Style {
            live,
            dead,
            grid: options.grid_color,
            trail: if keeps_trail { theme.trail } else { dead.toward(live, 0.4) },
            grid_lines: options.grid_lines,
            trails: options.trails.unwrap_or(false),
            hud: options.hud.unwrap_or(false),
            ..theme
        }
    }

    /// The longest side that a picture can have without being refused.
    fn longest_side(&self) -> usize {
        Viewport::longest_side(self.limits.image_side, self.style().hud)
    }

    /// Also shows the painter the frames before the first, whose traces the first one has.
    fn scene(&self, shot: Shot, frames: Frames) -> Result<Scene> {
        let mut scene = self.scene_of(self.start(frames.last)?, shot)?;
        for back in (1..=self.style().history()).rev() {
            if let Some(generation) = frames.from.checked_sub(u64::from(back) * frames.step) {
                self.look(&mut scene, generation)?;
            }
        }
        Ok(scene)
    }

    fn scene_of(&self, run: Run, shot: Shot) -> Result<Scene> {
        let zoom = match self.options.cell_size {
            Some(cell_size) => Zoom::CellSize(cell_size.into()),
            None => Zoom::LongestSide(
                self.options.size.map_or(DEFAULT_SIZE.min(self.longest_side()) as u64, u64::from),
            ),
        };
        let style = self.style();
        let viewport = Viewport::new(shot.window.size(), zoom, style.hud, self.limits.image_side)?;
        Ok(Scene { run, shot, viewport, painter: Painter::new(viewport, &style, self.budget)? })
    }

    /// Returns how many live cells are in view.
    fn look(&self, scene: &mut Scene, generation: u64) -> Result<f64> {
        let state = scene.run.go_to(generation)?;
        let aim = scene.shot.aim(state, generation, scene.viewport.cell_size.unwrap_or(1));
        if !scene.shot.wraps(self.seed.world) {
            return scene.painter.look(state, aim);
        }
        // The torus is turned under the window, and then laid where the window is.
        let turned = self.seed.world.wrapped(state, -aim.corner, self.budget)?;
        let laid =
            Pattern::copy(&turned, scene.viewport.cells.at(Cell::ORIGIN).grown(1), aim.corner, self.budget)?;
        scene.painter.look(&laid, aim)
    }
}

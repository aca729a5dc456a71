//! Turns the picture options into a viewport and a style, and draws the frames.

use super::{Format, evolve::Evolution, frames::Frames, options::Camera, output::Output};
use crate::{
    life::{Rect, Result},
    render::{Color, Colors, GifWriter, Painter, Playback, Style, Viewport, Zoom},
};

impl Evolution<'_> {
    pub fn write_gif(&self, generations: Option<u64>, out: &mut Output) -> Result<()> {
        let options = self.options;
        let watchable = || options.from.map_or(0, u64::from) + options.step.map_or(1, u64::from) * 15;
        let frames = self.frames(generations.unwrap_or_else(watchable))?;
        let zoom = match options.cell_size {
            Some(cell_size) => Zoom::CellSize(u64::from(cell_size) as i64),
            None => Zoom::LongestSide(
                options.size.map_or(512.min(self.limits.image_side as u64), u64::from) as i64
            ),
        };
        let viewport = Viewport::new(self.window(frames)?, zoom, self.limits.image_side)?;
        let (live, dead) = (
            options.live_color.unwrap_or(Color::hex(0x1b2330)),
            options.dead_color.unwrap_or(Color::hex(0xffffff)),
        );
        let colors = Colors { live, dead, grid: options.grid_color.unwrap_or(dead.toward(live, 0.12)) };
        let mut painter =
            Painter::new(viewport, Style { colors, grid_lines: options.grid_lines }, self.budget)?;
        let playback = Playback {
            delay_ms: options.delay_ms.map_or(80, u64::from) as u16,
            repeats: options.r#loop.unwrap_or(true),
        };
        let mut gif = GifWriter::new(&viewport, painter.palette(), playback)?;

        let mut run = self.start(frames.last)?;
        out.begin(self.head(Format::Gif, &mut run, frames)?);
        for generation in frames.generations() {
            gif.add(painter.paint(run.go_to(generation)?)?, out)?;
        }
        gif.finish(out)
    }

    fn window(&self, frames: Frames) -> Result<Rect> {
        let whole =
            self.seed.world.rect().or(self.seed.window).filter(|_| self.options.camera != Some(Camera::Fit));
        if let Some(window) = self.options.view.or(whole) {
            return Ok(window);
        }
        let (mut run, mut reached) = (self.start(frames.last)?, None);
        for generation in frames.generations() {
            reached = run.go_to(generation)?.bounds().into_iter().chain(reached).reduce(Rect::union);
        }
        Ok(reached.unwrap_or_default().grown(2))
    }
}

//! The choices for an animation.

use std::time::Duration;

use crate::{
    error::{Error, Result},
    life::{Rect, Size},
    picture::{Color, Theme},
    request::{ColorList, Options},
};

/// How [`Simulation::write_gif`](crate::Simulation::write_gif) draws. What is left unsaid is chosen to suit the pattern.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Gif {
    generations: Option<u64>,
    step: Option<u64>,
    view: Option<Rect>,
    size: Option<u64>,
    cell_size: Option<u64>,
    delay: Option<Duration>,
    hold: Option<Duration>,
    theme: Option<Theme>,
    colors: Vec<Color>,
    trails: Option<bool>,
    hud: Option<bool>,
}

impl Gif {
    /// A GIF with every choice left open.
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows the present generation and this many more.
    pub fn generations(self, generations: u64) -> Self {
        Self { generations: Some(generations), ..self }
    }

    /// The generations between two frames.
    pub fn step(self, step: u64) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Shows exactly these cells.
    pub fn view(self, view: Rect) -> Self {
        Self { view: Some(view), ..self }
    }

    /// The most pixels on the longer side. The default is 512.
    pub fn size(self, pixels: u32) -> Self {
        Self { size: Some(pixels.into()), cell_size: None, ..self }
    }

    /// The pixels for each cell, instead of a size.
    pub fn cell_size(self, pixels: u32) -> Self {
        Self { cell_size: Some(pixels.into()), ..self }
    }

    /// How long each frame is shown, from 20 ms to a minute.
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay: Some(delay), ..self }
    }

    /// More time for the last frame, up to a minute.
    pub fn hold(self, hold: Duration) -> Self {
        Self { hold: Some(hold), ..self }
    }

    /// The colors.
    pub fn theme(self, theme: Theme) -> Self {
        Self { theme: Some(theme), ..self }
    }

    /// The red, green and blue of each state from 1 on, instead of the theme's or the rule's.
    pub fn colors(self, colors: impl IntoIterator<Item = [u8; 3]>) -> Self {
        Self { colors: colors.into_iter().map(Color).collect(), ..self }
    }

    /// Whether dead cells fade out over a few frames.
    pub fn trails(self, trails: bool) -> Self {
        Self { trails: Some(trails), ..self }
    }

    /// Whether a strip below the picture gives the generation and the population.
    pub fn hud(self, hud: bool) -> Self {
        Self { hud: Some(hud), ..self }
    }

    /// Fails where a number is outside the range that the routes allow.
    pub(super) fn options(&self) -> Result<Options> {
        let milliseconds = |time: Duration| u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
        Ok(Options {
            generations: whole("generations", self.generations)?,
            step: whole("step", self.step)?,
            size: whole("size", self.size)?,
            cell_size: whole("cell_size", self.cell_size)?,
            delay_ms: whole("delay_ms", self.delay.map(milliseconds))?,
            hold_ms: whole("hold_ms", self.hold.map(milliseconds))?,
            view: self.view.map(checked_view).transpose().map_err(|error| error.about("view"))?,
            theme: self.theme,
            colors: Some(ColorList(self.colors.clone())),
            trails: self.trails,
            hud: self.hud,
            ..Options::default()
        })
    }
}

fn whole<T: TryFrom<u64, Error = Error>>(name: &str, number: Option<u64>) -> Result<Option<T>> {
    number.map(T::try_from).transpose().map_err(|error| error.about(name))
}

fn checked_view(view: Rect) -> Result<Rect> {
    view.corner().check_allowed("it")?;
    Size::checked("it", view.width, view.height).map(|_| view)
}

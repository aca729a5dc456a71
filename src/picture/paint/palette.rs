//! The smallest palette that a style needs. An index into it is an ink.

use super::theme::{Color, Style};

pub const DEAD: u8 = 0;
pub const LIVE: u8 = 1;
/// Where cells are smaller than pixels, the inks from `LIVE` on are this many shades, the densest first.
pub const SHADES: u8 = 6;
/// Each shade is this much paler than the one before. The faintest is strong enough for a lone glider to show.
const SHADE_STEP: f32 = 0.11;
const MARK_STRENGTH: f32 = 0.35;
/// A GIF has 256 inks, and needs a few for other things. Beyond these, neighboring states share one.
const MOST_STATE_INKS: usize = 240;

pub struct Palette {
    pub colors: Vec<Color>,
    /// The inks from state 1 on, in rising order. Empty under a rule of two states.
    pub states: Vec<u8>,
    pub grid: Option<u8>,
    /// Of the marks on the ground, and of what is outside the world.
    pub mark: Option<u8>,
    /// The background of the heads-up display, if there is one.
    pub panel: Option<u8>,
    /// A dot's next ink by its last, if its cell is now dead and if it is alive. Empty if history leaves no mark.
    pub aging: Vec<[u8; 2]>,
}

impl Palette {
    /// For the least and the most pixels that a cell will have.
    pub fn new(style: &Style, [least, most]: [f64; 2], has_marks: bool) -> Self {
        let mut palette = Self {
            colors: vec![style.dead, style.live],
            states: Vec::new(),
            grid: None,
            mark: None,
            panel: None,
            aging: Vec::new(),
        };
        if least < 1.0 {
            palette.colors.extend(
                (1..SHADES).map(|shade| style.live.toward(style.dead, SHADE_STEP * f32::from(shade))),
            );
        }
        if most >= 1.0 && style.history() > 0 {
            palette.add_history(style);
        }
        palette.add_states(&style.states);
        if style.has_lines(most) {
            palette.grid = Some(palette.add(style.grid.unwrap_or(style.tint())));
        }
        if has_marks {
            palette.mark =
                Some(palette.add(style.grid.unwrap_or(style.dead.toward(style.live, MARK_STRENGTH))));
        }
        if style.hud {
            let alike = palette.grid.filter(|_| style.grid.is_none());
            palette.panel = Some(alike.unwrap_or_else(|| palette.add(style.tint())));
        }
        palette
    }

    fn add(&mut self, color: Color) -> u8 {
        self.colors.push(color);
        self.colors.len() as u8 - 1
    }

    fn add_states(&mut self, colors: &[Color]) {
        let first = self.colors.len();
        for (index, &color) in colors.iter().enumerate() {
            let ink = first + (index * MOST_STATE_INKS).div_ceil(colors.len().max(MOST_STATE_INKS));
            self.colors.resize(ink + 1, color);
            self.states.push(ink as u8);
        }
        if let Some(&after_live) = self.aging.get(usize::from(LIVE)) {
            self.aging.resize(self.colors.len(), after_live);
        }
    }

    pub fn ink(&self, state: u8) -> u8 {
        self.states.get(usize::from(state) - 1).copied().unwrap_or(LIVE)
    }

    fn add_history(&mut self, style: &Style) {
        let born = style.born.map_or(LIVE, |color| self.add(color));
        let first_fade = self.colors.len() as u8;
        self.aging = vec![[first_fade, LIVE]; self.colors.len()];
        self.aging[usize::from(DEAD)] = [DEAD, born];
        for age in 0..style.history() {
            let ink = self.add(style.trail.toward(style.dead, f32::from(age) / f32::from(style.history())));
            self.aging.push([if age + 1 == style.history() { DEAD } else { ink + 1 }, born]);
        }
    }
}

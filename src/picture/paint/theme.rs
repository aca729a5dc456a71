//! Colors, and the choices that make up a picture's look.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The color that is `share` of the way to another.
    pub fn toward(self, other: Self, share: f32) -> Self {
        let channel = |i: usize| f32::from(self.0[i]) * (1.0 - share) + f32::from(other.0[i]) * share;
        Self([0, 1, 2].map(|i| channel(i).round() as u8))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A named palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Theme {
    /// Dark cells on white.
    #[default]
    Light,
    /// Pale cells on near black.
    Dark,
    /// Okabe and Ito's yellow and blue, which differ in lightness as well as in hue.
    Colorblind,
    /// Marks births and deaths.
    Teaching,
    /// The green of an old terminal.
    Phosphor,
}

#[derive(Clone, Debug)]
pub struct Style {
    pub live: Color,
    /// From state 1 on, under a rule of more than two.
    pub states: Vec<Color>,
    /// The ends of the ramp for the states after the first.
    pub ramp: [Color; 2],
    pub dead: Color,
    /// By default a tint of the two above.
    pub grid: Option<Color>,
    /// The color that a trail fades from, and that marks a death.
    pub trail: Color,
    /// With this color, births and deaths are marked.
    pub born: Option<Color>,
    pub grid_lines: Option<bool>,
    pub trails: bool,
    pub hud: bool,
}

impl Theme {
    pub(crate) fn style(self) -> Style {
        let [live, dead, trail, strong, faint] = match self {
            Self::Light => [0x1b2330, 0xffffff, 0x8fb8ee, 0x3d8bf0, 0xcfe2fb],
            Self::Dark => [0xe8edf4, 0x11151c, 0x35609c, 0x4d9fff, 0x1d355e],
            Self::Colorblind => [0xf0e442, 0x0b1020, 0x0072b2, 0x56b4e9, 0x0b4168],
            Self::Teaching => [0x1b2330, 0xffffff, 0xffc4ad, 0xf2734b, 0xffe0d3],
            Self::Phosphor => [0x5dff9b, 0x03110a, 0x11803f, 0x1fa856, 0x0a3d1f],
        }
        .map(Color::hex);
        let born = (self == Self::Teaching).then_some(Color::hex(0x12a17b));
        Style {
            live,
            states: Vec::new(),
            ramp: [strong, faint],
            dead,
            grid: None,
            trail,
            born,
            grid_lines: None,
            trails: false,
            hud: false,
        }
    }
}

/// The frames over which a trail fades.
const TRAIL_FRAMES: u8 = 5;
/// How far from the dead color toward the live one a trail starts, and grid lines are.
const TRAIL_STRENGTH: f32 = 0.4;
const TINT_STRENGTH: f32 = 0.11;
/// In pixels. A grid line would cover most of a smaller cell, and look heavy up to the second size.
const SMALLEST_WITH_LINES: f64 = 3.0;
const LINES_BY_DEFAULT: f64 = 8.0;
const RAMP_STRENGTHS: [f32; 2] = [0.55, 0.18];

impl Style {
    /// With other colors for cells. The trail follows them, unless it marks deaths.
    pub fn recolored(self, live: Option<Color>, dead: Option<Color>) -> Self {
        let (live, dead) = (live.unwrap_or(self.live), dead.unwrap_or(self.dead));
        let is_same = (live, dead) == (self.live, self.dead);
        let keeps_trail = is_same || self.born.is_some();
        Self {
            live,
            dead,
            ramp: if is_same {
                self.ramp
            } else {
                RAMP_STRENGTHS.map(|strength| dead.toward(live, strength))
            },
            trail: if keeps_trail { self.trail } else { dead.toward(live, TRAIL_STRENGTH) },
            ..self
        }
    }

    /// How many frames a dead cell stays marked, and so how many earlier ones a frame depends on.
    pub fn history(&self) -> u8 {
        if self.trails { TRAIL_FRAMES } else { self.born.is_some().into() }
    }

    pub fn has_lines(&self, cell_size: f64) -> bool {
        cell_size >= SMALLEST_WITH_LINES && self.grid_lines.unwrap_or(cell_size >= LINES_BY_DEFAULT)
    }

    pub(super) fn tint(&self) -> Color {
        self.dead.toward(self.live, TINT_STRENGTH)
    }
}

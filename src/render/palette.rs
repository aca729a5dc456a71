//! Colors, and the smallest palette that a style needs.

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

#[derive(Clone, Copy)]
pub struct Colors {
    pub live: Color,
    pub dead: Color,
    pub grid: Color,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub colors: Colors,
    pub grid_lines: Option<bool>,
}

pub const DEAD: u8 = 0;
pub const LIVE: u8 = 1;
pub const GRID: u8 = 2;
pub const SHADES: u8 = 6;

pub fn palette(colors: Colors, grid_lines: bool, shaded: bool) -> Vec<Color> {
    if shaded {
        let shade = |level: u8| {
            colors.dead.toward(colors.live, 0.45 + 0.55 * f32::from(level) / f32::from(SHADES - 1))
        };
        return [colors.dead].into_iter().chain((0..SHADES).map(shade)).collect();
    }
    [colors.dead, colors.live].into_iter().chain(grid_lines.then_some(colors.grid)).collect()
}

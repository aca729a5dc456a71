//! The lines and the texts of a plot, in the units of its SVG.

use crate::picture::paint::Color;

pub const WIDTH: f64 = 800.0;
pub const HEIGHT: f64 = 500.0;
/// No digit is wider, in either format.
pub const CHARACTER_WIDTH: f64 = 8.5;

pub struct Figure {
    pub paper: Color,
    pub ink: Color,
    pub lines: Vec<Line>,
    pub texts: Vec<Text>,
}

pub struct Line {
    /// At least one.
    pub points: Vec<(f64, f64)>,
    pub color: Color,
    pub width: f64,
}

pub struct Text {
    pub text: String,
    /// A point at half its height, and how much of its length comes before that.
    pub x: f64,
    pub y: f64,
    pub share_before: f64,
    /// It reads from bottom to top.
    pub is_upright: bool,
}

impl Text {
    pub fn centered(text: String, x: f64, y: f64) -> Self {
        Self { text, x, y, share_before: 0.5, is_upright: false }
    }
}

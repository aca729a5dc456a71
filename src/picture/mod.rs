//! Pictures. A state becomes dots (one for each cell, or for each pixel if cells are smaller), the dots become
//! an image of palette indices, and the image becomes a file.

mod gif;
mod hud;
mod image;
mod painter;
mod palette;
mod png;
mod shading;
mod svg;
mod theme;
mod viewport;

pub use self::{
    gif::{GifWriter, Playback},
    png::write_png,
};
pub use hud::Readout;
pub use painter::Painter;
pub use svg::write_svg;
pub use theme::{Color, Style, Theme};
pub use viewport::{Aim, Viewport, Zoom};

//! Pictures: which cells a frame shows, in which colors, and as which file.

mod gif;
mod image;
mod painter;
mod palette;
mod viewport;

pub use self::gif::{GifWriter, Playback};
pub use painter::Painter;
pub use palette::{Color, Colors, Style};
pub use viewport::{Viewport, Zoom};

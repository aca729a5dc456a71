//! Writes an animated GIF frame by frame.

use std::io::Write;

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::{Color, Viewport, image::Image};
use crate::life::{Code, Error, Result};

#[derive(Clone, Copy)]
pub struct Playback {
    pub delay_ms: u16,
    pub repeats: bool,
}

/// The encoder writes to a buffer of its own, because it adds the trailer when dropped, even after an error.
pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    playback: Playback,
}

impl From<EncodingError> for Error {
    fn from(error: EncodingError) -> Self {
        Self::new(Code::Internal, error.to_string())
    }
}

impl GifWriter {
    pub fn new(viewport: &Viewport, palette: &[Color], playback: Playback) -> Result<Self> {
        let palette: Vec<u8> = palette.iter().flat_map(|color| color.0).collect();
        let mut encoder = Encoder::new(Vec::new(), viewport.width as u16, viewport.height as u16, &palette)?;
        if playback.repeats {
            encoder.set_repeat(Repeat::Infinite)?;
        }
        Ok(Self { encoder, playback })
    }

    pub fn add(&mut self, image: &Image, out: &mut impl Write) -> Result<()> {
        let (width, height, delay) =
            (image.width as u16, image.height() as u16, (self.playback.delay_ms + 5) / 10);
        self.encoder.write_frame(&Frame {
            width,
            height,
            delay,
            buffer: image.pixels[..].into(),
            ..Frame::default()
        })?;
        out.write_all(&std::mem::take(self.encoder.get_mut()))?;
        Ok(out.flush()?)
    }

    pub fn finish(self, out: &mut impl Write) -> Result<()> {
        Ok(out.write_all(&self.encoder.into_inner()?)?)
    }
}

//! The formats of an answer.

use strum::VariantArray;

/// What a [`Request`](crate::Request) and [`Simulation::write`](crate::Simulation::write) write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// The final state as JSON.
    Json,
    /// An animation of the generations.
    Gif,
    /// The generations as JSON, one on each line.
    Ndjson,
    /// The final state as RLE.
    Rle,
    /// The final state as plaintext.
    #[strum(serialize = "cells")]
    Plaintext,
    /// The final state as Life 1.06.
    #[strum(serialize = "lif")]
    Life106,
    /// The final state as macrocell, which holds states far too large to list.
    #[strum(serialize = "mc")]
    Macrocell,
    /// The final state as a PNG picture.
    Png,
    /// The final state as an SVG picture.
    Svg,
    /// The final state as an MCell file.
    #[strum(serialize = "mcl")]
    MCell,
    /// The final cells as CSV, or the table of a series or a census.
    Csv,
}

impl Format {
    /// The suffix of a route or a file, without its dot.
    pub fn suffix(self) -> &'static str {
        self.into()
    }

    /// The format with this suffix.
    pub fn from_suffix(suffix: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|format| format.suffix().eq_ignore_ascii_case(suffix))
    }

    /// The media type, without parameters.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Gif => "image/gif",
            Self::Png => "image/png",
            Self::Svg => "image/svg+xml",
            Self::Ndjson => "application/x-ndjson",
            Self::Csv => "text/csv",
            Self::Rle | Self::Plaintext | Self::Life106 | Self::Macrocell | Self::MCell => "text/plain",
        }
    }

    /// Whether it has frames, which leave while later ones are computed.
    pub(crate) fn is_streamed(self) -> bool {
        matches!(self, Self::Gif | Self::Ndjson)
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Gif | Self::Png)
    }

    pub(crate) fn is_picture(self) -> bool {
        self.media_type().starts_with("image/")
    }
}

//! The routes that take a seed, and the parameters that each has a use for.

use strum::VariantArray;

use crate::{
    answer::Format,
    request::{Group, Parameter},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Endpoint {
    Evolve(Format),
    /// Evolves into the format that `Accept` prefers.
    Negotiated,
    Analyze,
}

impl Endpoint {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Negotiated]
            .into_iter()
            .chain(Format::VARIANTS.iter().copied().map(Self::Evolve))
            .chain([Self::Analyze])
    }

    pub fn tag(self) -> &'static str {
        if self == Self::Analyze { "analyze" } else { "evolve" }
    }

    /// The last part of its path.
    pub fn name(self) -> String {
        match self {
            Self::Evolve(format) => format!("evolve.{}", format.suffix()),
            _ => self.tag().into(),
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Negotiated => "The format that Accept prefers, else JSON",
            Self::Evolve(Format::Json) => "The final state as JSON",
            Self::Evolve(Format::Gif) => "The generations as a streamed GIF",
            Self::Evolve(Format::Ndjson) => "The generations as a stream of JSON lines",
            Self::Evolve(Format::Rle) => "The final state as RLE",
            Self::Evolve(Format::Png) => "The final state as PNG",
            Self::Evolve(Format::Svg) => "The final state as SVG",
            Self::Evolve(Format::Plaintext) => "The final state as plaintext",
            Self::Evolve(Format::Life106) => "The final state as Life 1.06",
            Self::Evolve(Format::Macrocell) => "The final state as macrocell, however large",
            Self::Evolve(Format::MCell) => "The final state as an MCell file",
            Self::Analyze => "What the seed becomes",
        }
    }

    pub fn formats(self) -> Vec<Format> {
        match self {
            Self::Evolve(format) => vec![format],
            Self::Negotiated => Format::VARIANTS.to_vec(),
            Self::Analyze => vec![Format::Json],
        }
    }

    pub fn has_frames(self) -> bool {
        self.formats().into_iter().any(Format::is_streamed)
    }

    /// The server takes the others too, and ignores them.
    pub fn uses(self, parameter: &Parameter) -> bool {
        self.formats().into_iter().any(|format| match (parameter.group, parameter.name) {
            (_, "engine" | "include" | "view") if self == Self::Analyze => false,
            (_, "include" | "numbers") => matches!(format, Format::Json | Format::Ndjson),
            (_, "delay_ms" | "loop" | "camera") => format == Format::Gif,
            (Group::Seed | Group::Run | Group::State, _) => true,
            (Group::Frames, _) => format.is_streamed(),
            (Group::Pictures, _) => format.is_picture(),
            (Group::Answer, _) => false,
        })
    }
}

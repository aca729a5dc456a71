//! The routes that take a seed.

use strum::VariantArray;

use crate::{
    answer::{Format, Question},
    request::Parameter,
};

#[derive(Clone, Copy, PartialEq)]
pub struct Endpoint {
    pub question: Question,
    /// Without one it answers with JSON, or evolves into the format that `Accept` prefers.
    pub suffix: Option<Format>,
}

impl Endpoint {
    pub fn all() -> impl Iterator<Item = Self> {
        Question::VARIANTS.iter().flat_map(|&question| {
            // Where the bare route is always JSON, its twin with that suffix would only repeat it.
            let is_listed = move |&format: &Format| question == Question::Evolve || format != Format::Json;
            let suffixes = question.formats().iter().copied().filter(is_listed).map(Some);
            [None].into_iter().chain(suffixes).map(move |suffix| Self { question, suffix })
        })
    }

    /// The last part of its path.
    pub fn name(self) -> String {
        let question = self.question.name();
        self.suffix.map_or(question.into(), |format| format!("{question}.{}", format.suffix()))
    }

    pub fn summary(self) -> &'static str {
        match (self.question, self.suffix) {
            (Question::Evolve, None) => "The format that Accept prefers, else JSON",
            (Question::Evolve, Some(format)) => match format {
                Format::Json => "The final state as JSON",
                Format::Gif => "The generations as a streamed GIF",
                Format::Ndjson => "The generations as a stream of JSON lines",
                Format::Rle => "The final state as RLE",
                Format::Png => "The final state as PNG",
                Format::Svg => "The final state as SVG",
                Format::Plaintext => "The final state as plaintext",
                Format::Life106 => "The final state as Life 1.06",
                Format::Macrocell => "The final state as macrocell, however large",
                Format::MCell => "The final state as an MCell file",
                Format::Csv => "The final state's cells as CSV",
            },
            (Question::Analyze, _) => "What the seed becomes",
            (Question::Series, Some(Format::Csv)) => "The same rows as streamed CSV",
            (Question::Series, Some(Format::Svg)) => "A plot of the population as SVG",
            (Question::Series, Some(Format::Png)) => "A plot of the population as PNG",
            (Question::Series, _) => "Population, births, deaths and bounds over time",
            (Question::Census, Some(Format::Csv)) => "The table of their objects as CSV",
            (Question::Census, Some(Format::Ndjson)) => {
                "The analysis of each soup, as a stream of JSON lines"
            }
            (Question::Census, _) => "What many random soups become",
        }
    }

    pub fn formats(self) -> Vec<Format> {
        match (self.question, self.suffix) {
            (Question::Evolve, None) => Format::VARIANTS.to_vec(),
            (_, suffix) => vec![suffix.unwrap_or(Format::Json)],
        }
    }

    pub fn has_frames(self) -> bool {
        match self.question {
            Question::Evolve => self.formats().into_iter().any(Format::is_streamed),
            question => question == Question::Series,
        }
    }

    pub fn uses(self, parameter: &Parameter) -> bool {
        self.formats().into_iter().any(|format| self.question.uses(format, parameter))
    }
}

//! A request as it arrives: parameters as text, and a body that is JSON or a pattern file.

use std::io::Write;

use super::{
    Format, Head, Limits, Settings, Sink,
    options::{Input, Options, read_json},
};
use crate::{
    format::{self, Text},
    life::{Budget, Code, Error, MIB, Result, cores},
};

/// A seed and what to do with it, in the vocabulary of the HTTP API.
///
/// ```
/// use lifecast::{Format, Request};
///
/// let mut rle = Vec::new();
/// Request::new().with("cells", "0,0;1,0;2,0").with("generations", 1).evolve(Format::Rle, &mut rle)?;
/// assert!(rle.ends_with(b"o$o$o!\n"));
/// # Ok::<(), lifecast::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    parameters: Vec<(String, String)>,
    body: Option<Vec<u8>>,
    /// `curl -d @file` may have stripped the body's line ends.
    pub(crate) may_lack_line_ends: bool,
    max_memory_mib: Option<usize>,
}

impl Request {
    /// A request with no parameters yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a parameter, written as in a query. It is checked when the request runs.
    #[must_use]
    pub fn with(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        self.parameters.push((name.into(), value.to_string()));
        self
    }

    /// Sets the body: a JSON request if it starts with `{`, else a pattern file.
    #[must_use]
    pub fn with_body(mut self, bytes: impl Into<Vec<u8>>) -> Self {
        self.body = Some(bytes.into());
        self
    }

    /// Sets the most memory that running the request may take. The default is 1,024 MiB.
    #[must_use]
    pub fn with_max_memory_mib(mut self, mib: usize) -> Self {
        self.max_memory_mib = Some(mib);
        self
    }

    /// Evolves the seed, writes the same bytes as the route `/v1/evolve`, and returns the warnings.
    pub fn evolve(&self, format: Format, out: impl Write) -> Result<Vec<String>> {
        self.run(out, |budget, sink| super::evolve(self, format, &Settings::LOCAL, budget, sink))
    }

    /// Finds what the seed becomes, writes the same bytes as the route `/v1/analyze`, and returns the warnings.
    ///
    /// ```
    /// let mut json = Vec::new();
    /// lifecast::Request::new().with("name", "diehard").analyze(&mut json)?;
    /// assert!(json.starts_with(br#"{"kind":"extinct","settles_at":130,"#));
    /// # Ok::<(), lifecast::Error>(())
    /// ```
    pub fn analyze(&self, out: impl Write) -> Result<Vec<String>> {
        self.run(out, |budget, sink| super::analyze(self, &Settings::LOCAL, budget, sink))
    }

    fn run(
        &self,
        out: impl Write,
        job: impl FnOnce(&Budget, &mut dyn Sink) -> Result<()>,
    ) -> Result<Vec<String>> {
        let budget = Budget::alone(self.max_memory_mib.unwrap_or(1024).saturating_mul(MIB), None, cores());
        let mut sink = WriterSink { out, warnings: Vec::new() };
        job(&budget, &mut sink)?;
        sink.flush()?;
        Ok(sink.warnings)
    }

    pub(super) fn parse(&self, limits: &Limits, budget: &Budget) -> Result<Options> {
        let mut options = Options::default();
        for (name, value) in &self.parameters {
            options.set(name, Input::Text(value), budget)?;
        }
        if let Some(body) = &self.body {
            let text = Text::decode(body, limits.body_bytes, budget)?;
            if let Some((json, start)) = format::json_object(&text, budget) {
                read_json(json, start, &mut options, budget)?;
            } else {
                options.file = Some(self.read_file(&text, budget)?);
            }
        }
        Ok(options)
    }

    fn read_file(&self, text: &str, budget: &Budget) -> Result<format::PatternFile> {
        const HINT: &str =
            "the body has no line ends: `curl -d @file` strips them, so use `--data-binary @file`";
        let stripped = self.may_lack_line_ends && !text.contains(['\n', '\r']);
        if stripped && format::needs_line_ends(text, budget) {
            let error = Error::new(Code::InvalidPattern, "it is unclear where this pattern's lines end");
            return Err(error.with_hint(HINT).with_hint("if it really is one line, end it with a newline"));
        }
        format::read(text, budget).map_err(|error| match error.code() {
            Code::InvalidPattern | Code::InvalidRule if stripped => error.with_hint(HINT),
            _ => error,
        })
    }
}

struct WriterSink<W> {
    out: W,
    warnings: Vec<String>,
}

impl<W: Write> Sink for WriterSink<W> {
    fn begin(&mut self, head: Head) {
        self.warnings = head.warnings;
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.out.write_all(bytes)?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

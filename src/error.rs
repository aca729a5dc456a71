//! The one error type. Its code is stable; only the HTTP edge maps codes to statuses.

use std::{fmt, io};

use serde::Serialize;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The kind of an [`Error`]. In JSON it is spelled in snake case, as `invalid_json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The request is not well-formed JSON.
    InvalidJson,
    /// A parameter has a value of the wrong type or outside its range.
    InvalidParameter,
    /// No parameter has this name.
    UnknownParameter,
    /// Two parameters contradict each other.
    ConflictingParameters,
    /// The request has no seed.
    MissingSeed,
    /// The pattern file cannot be read.
    InvalidPattern,
    /// The rule cannot be read.
    InvalidRule,
    /// The seed does not fit in the world.
    OutsideWorld,
    /// The body broke off or cannot be decoded.
    InvalidBody,
    /// The page that opened the socket may not use it.
    ForbiddenOrigin,
    /// No route has this path.
    UnknownRoute,
    /// The catalog has no such name.
    UnknownName,
    /// The route does not take this method.
    MethodNotAllowed,
    /// The body arrived too slowly.
    RequestTimeout,
    /// The body is past its limit.
    BodyTooLarge,
    /// The body has a `Content-Encoding` other than gzip.
    UnsupportedEncoding,
    /// The rule is valid elsewhere, but not run here.
    UnsupportedRule,
    /// The world is valid elsewhere, but not run here or not by the forced engine.
    UnsupportedWorld,
    /// The file is of a kind that is not read here.
    UnsupportedFormat,
    /// The work took longer than its limit.
    TimeLimit,
    /// The work needs more memory than its limit.
    MemoryLimit,
    /// The answer would list too many cells.
    CellLimit,
    /// The answer would have too many frames.
    FrameLimit,
    /// The picture would be too large.
    ImageLimit,
    /// The answer would have too many bytes.
    OutputLimit,
    /// A coordinate or a side is past 10^18.
    CoordinateLimit,
    /// The server is full; the same request may succeed later.
    Busy,
    /// Nobody is waiting for the answer any more.
    Cancelled,
    /// Reading or writing failed.
    Io,
    /// A fault in this program.
    Internal,
}

/// A place in a text, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The character within the line.
    pub column: usize,
}

/// What went wrong, where, and the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Report>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Report {
    code: Code,
    detail: String,
    field: Option<String>,
    position: Option<Position>,
}

impl Error {
    #[cold]
    pub(crate) fn new(code: Code, detail: impl Into<String>) -> Self {
        Self(Box::new(Report { code, detail: detail.into(), field: None, position: None }))
    }

    /// Names the parameter at fault, unless one is named already.
    pub(crate) fn in_field(mut self, field: &str) -> Self {
        self.0.field.get_or_insert_with(|| field.to_owned());
        self
    }

    /// Names the parameter at fault, in the text too.
    pub(crate) fn about(mut self, field: &str) -> Self {
        self.0.detail = format!("`{field}`: {}", self.0.detail);
        self.in_field(field)
    }

    pub(crate) fn at(mut self, position: Position) -> Self {
        self.0.position.get_or_insert(position);
        self
    }

    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.0.detail = format!("{}; {hint}", self.0.detail);
        self
    }

    /// The kind of error.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The parameter at fault, if it is one.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// The place at fault in a pattern file or in JSON.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.0.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.detail)
    }
}

impl std::error::Error for Error {}

// An error that crosses a `Write`, as a limit on the output does, comes back out unchanged.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Code::Cancelled, "the reader has gone"),
            _ => Self::new(Code::Io, error.to_string()),
        })
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

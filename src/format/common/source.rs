//! The text of a file, split into lines.
//!
//! Readers pass slices of the text around and never copy it. The address of a slice then gives the line and column
//! for a message, so readers need not track positions. An empty slice serves to point at the end of a line.

use crate::{
    budget::Budget,
    error::{Code, Error, Position, Result},
    life::{MAX_COORDINATE, MAX_GENERATION_NUMBER, Rule, RuleSpec},
    text::{excerpt, is_blank, trimmed},
};

/// The number of lines that are searched for the start of a pattern.
pub const MAX_TITLE_LINES: usize = 100;

pub fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// Strips an ASCII prefix from a text, ignoring case.
pub fn after_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|(_, rest)| rest)
}

/// Splits a text into its first line, untrimmed, and the rest. `\r\r\n` counts as one line end, because converting
/// a file to CRLF twice produces it.
fn split_line(text: &str) -> (&str, &str) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    let end = ["\n", "\r\n", "\r\r\n", "\r"].into_iter().find_map(|end| rest.strip_prefix(end));
    (line, end.unwrap_or(rest))
}

/// Iterates over the trimmed lines of a text, blank ones included. It skips LifeViewer's `[[ ... ]]` scripts.
#[derive(Clone)]
pub struct TrimmedLines<'a>(pub &'a str);

impl<'a> Iterator for TrimmedLines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        while !self.0.is_empty() {
            let start = self.0;
            let line;
            (line, self.0) = split_line(start);
            let line = trimmed(line);
            if !line.starts_with("[[") {
                return Some(line);
            }
            let script = &start[offset_in(start, line) + 2..];
            match script.split_once("]]").filter(|(words, _)| is_script(trimmed(words))) {
                Some((_, rest)) if trimmed(split_line(rest).0).is_empty() => self.0 = split_line(rest).1,
                Some((_, rest)) => self.0 = rest,
                // This is no script. Readers that do not take it for a matrix stop at it, so the search for `]]` is
                // not repeated for every line.
                None => return Some(line),
            }
        }
        None
    }
}

/// Whether the text between `[[` and `]]` is a LifeViewer script, and not a matrix of numbers or booleans.
fn is_script(words: &str) -> bool {
    words.starts_with(char::is_alphabetic)
        && !words.contains("],")
        && ["true", "false"].iter().all(|value| after_prefix(words, value).is_none())
}

/// The byte offset of `slice` within `text`. A slice from outside the text gives the text's length.
pub fn offset_in(text: &str, slice: &str) -> usize {
    slice.as_ptr().addr().wrapping_sub(text.as_ptr().addr()).min(text.len())
}

/// How readers look rules up. It is a trait because its implementation, `RuleLookup`, reads rule files with a
/// [`SourceText`] itself.
pub trait FindRule {
    /// Finds the rule that `text` names. `embedded` is the rule table inside the pattern file, if there is one.
    fn find(&self, text: &str, embedded: Option<&Rule>, budget: &Budget) -> Result<RuleSpec>;

    /// The number of states of the request's rule. The cells may have that many even if the file names no rule.
    fn states(&self) -> u16;

    /// The rule that a pattern without one of its own will run under, if the request or the editor gives one.
    fn expected(&self) -> Option<&Rule>;
}

/// The parameters of a request that say how a file is read.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions {
    /// The symbol that stands for a live cell in ASCII art.
    pub live_symbol: Option<char>,
    /// The pixels of an image on each side of a cell.
    pub image_scale: Option<u32>,
    /// Whether the light pixels of an image are live, instead of the dark ones.
    pub invert: Option<bool>,
}

/// The text that a reader works on, with the settings of the request that affect reading.
#[derive(Clone, Copy)]
pub struct SourceText<'a> {
    /// All of the file's text, from which line numbers are counted.
    whole: &'a str,
    /// The slice of `whole` that holds the pattern. It shrinks as the text around the pattern is recognized.
    pub body: &'a str,
    pub options: ReadOptions,
    /// Without a lookup, only the built-in rules are known.
    pub rules: Option<&'a dyn FindRule>,
    /// The rule table inside the pattern file, if there is one.
    pub embedded_rule: Option<&'a Rule>,
    pub budget: &'a Budget,
}

impl<'a> SourceText<'a> {
    pub fn new(text: &'a str, budget: &'a Budget) -> Self {
        Self {
            whole: text,
            body: trimmed(text),
            options: ReadOptions::default(),
            rules: None,
            embedded_rule: None,
            budget,
        }
    }

    pub fn lines(&self) -> TrimmedLines<'a> {
        TrimmedLines(self.body)
    }

    /// The lines of the body that are neither blank nor comments.
    pub fn rows(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.lines().filter(|line| !line.is_empty() && !is_comment(line))
    }

    /// The comments and blank lines above the first row of the body.
    pub fn leading_comments(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.lines().take_while(|line| line.is_empty() || is_comment(line))
    }

    /// The lines of the whole text, including those before and after the body.
    pub fn all_lines(&self) -> TrimmedLines<'a> {
        TrimmedLines(self.whole)
    }

    /// A copy of this source whose body starts at the end of `line`.
    pub fn below(&self, line: &str) -> Self {
        Self { body: self.text_from(&line[line.len()..]), ..*self }
    }

    /// A copy of this source whose text and body end where `slice` starts.
    pub fn before(&self, slice: &str) -> Self {
        let (whole, body) =
            (&self.whole[..offset_in(self.whole, slice)], &self.body[..offset_in(self.body, slice)]);
        Self { whole, body: trimmed(body), ..*self }
    }

    /// The body from the start of `slice` to its end.
    pub fn text_from(&self, slice: &str) -> &'a str {
        &self.body[offset_in(self.body, slice)..]
    }

    /// The blank space before a trimmed line.
    pub fn indent(&self, line: &str) -> &'a str {
        let before = &self.whole[..offset_in(self.whole, line)];
        &before[before
            .trim_end_matches(|character| is_blank(character) && !matches!(character, '\n' | '\r'))
            .len()..]
    }

    /// A trimmed line with the blank space on both sides of it.
    pub fn untrimmed(&self, line: &str) -> &'a str {
        split_line(&self.whole[offset_in(self.whole, line) - self.indent(line).len()..]).0
    }

    /// Whether a line end follows `line`. Programs write one even after the last line, so a missing one suggests
    /// that the file was cut short.
    pub fn has_line_end(&self, line: &str) -> bool {
        self.whole[offset_in(self.whole, line)..].contains(['\n', '\r'])
    }

    /// The nearest line above `line` that is not blank, even if it is outside the body.
    pub fn line_above(&self, line: &str) -> Option<&'a str> {
        self.whole[..offset_in(self.whole, line)]
            .rsplit(['\n', '\r'])
            .map(trimmed)
            .find(|line| !line.is_empty())
    }

    /// The line and column at which the slice `at` starts.
    pub fn position(&self, at: &str) -> Position {
        let (mut before, mut line) = (&self.whole[..offset_in(self.whole, at)], 1);
        loop {
            let (text, rest) = split_line(before);
            if text.len() == before.len() {
                return Position { line, column: text.chars().count() + 1 };
            }
            (before, line) = (rest, line + 1);
        }
    }

    pub fn error(&self, at: &str, detail: impl Into<String>) -> Error {
        Error::new(Code::InvalidPattern, detail).at(self.position(at))
    }

    /// An error about the character that `at` starts with.
    pub fn unexpected(&self, at: &str, expected: &str) -> Error {
        let character = &at[..at.ceil_char_boundary(1)];
        self.error(at, format!("unexpected {}; {expected}", excerpt(character)))
    }

    pub fn too_far(&self, at: &str) -> Error {
        let detail = "the pattern goes past the limit here: coordinates run from -10^18 to 10^18";
        Error::new(Code::CoordinateLimit, detail).at(self.position(at))
    }

    pub fn coordinate(&self, word: &str) -> Result<i64> {
        match word.parse::<i64>() {
            Ok(number) if number.unsigned_abs() <= MAX_COORDINATE as u64 => Ok(number),
            _ if is_integer(word) => Err(self.too_far(word)),
            _ => Err(self.error(word, format!("{} is not a whole number", excerpt(word)))),
        }
    }

    pub fn generation(&self, word: &str) -> Result<u64> {
        let number = word.replace(',', "").parse().ok().filter(|&number| number <= MAX_GENERATION_NUMBER);
        number.ok_or_else(|| {
            self.error(word, format!("{} is not a generation from 0 to 9*10^18", excerpt(word)))
        })
    }

    /// Looks up the rule that a slice names. An error gets the position of the slice.
    pub fn rule(&self, text: &str) -> Result<RuleSpec> {
        let spec = self
            .rules
            .map_or_else(|| text.parse(), |rules| rules.find(text, self.embedded_rule, self.budget));
        spec.map_err(|error| error.at(self.position(text)))
    }
}

pub fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_blank).filter(|word| !word.is_empty())
}

/// Splits a text into words at blanks and at each of the characters in `separators`.
pub fn split_words<'a>(text: &'a str, separators: &'static str) -> impl Iterator<Item = &'a str> {
    text.split(move |c| is_blank(c) || separators.contains(c)).filter(|word| !word.is_empty())
}

/// Whether a character separates the items of an RLE header or of a rule table's transition.
pub fn is_separator(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | ';')
}

/// Whether a word is one of `known`, ignoring case.
pub fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| word.eq_ignore_ascii_case(known))
}

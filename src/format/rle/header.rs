//! The line `x = 3, y = 3, rule = B3/S23`, in any case and spacing, and perhaps with the cells behind it.

use crate::{
    error::{Error, Result},
    format::source::{Source, offset_in, words},
    life::{MAX_COORDINATE, RuleSpec, Size},
    text::{is_blank, trimmed},
};

pub struct Header<'a> {
    pub size: Option<Size>,
    pub rule: Option<RuleSpec>,
    /// Where the cells begin.
    pub runs: &'a str,
}

pub fn is_header(line: &str) -> bool {
    setting(line)
        .is_some_and(|(key, _)| ["x", "y", "rule"].iter().any(|known| key.eq_ignore_ascii_case(known)))
}

/// Splits `key = rest`.
fn setting(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let value = rest.trim_start_matches(is_blank).strip_prefix('=')?;
    (!key.is_empty()).then(|| (key, value.trim_start_matches(is_blank)))
}

fn is_separator(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | ';')
}

pub fn read<'a>(source: &Source, line: &'a str) -> Result<Header<'a>> {
    let mut header = Header { size: None, rule: None, runs: line };
    let (mut width, mut height) = (None, None);
    while let Some((key, value)) = setting(header.runs) {
        let rest = if key.eq_ignore_ascii_case("rule") {
            read_rule(source, value, &mut header)?
        } else {
            let (number, rest) =
                value.split_at(value.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(value.len()));
            if number.is_empty() {
                return Err(source.error(value, "the header needs a whole number here, as in x = 3, y = 3"));
            }
            if number.len() > 1 && rest.starts_with(|c| !is_separator(c)) && setting(rest).is_none() {
                return Err(joined_to_cells(source, value));
            }
            // A wrong size does no harm, so an absurd one is only as good as none.
            let side = number.parse().ok().filter(|side| (0..=2 * MAX_COORDINATE + 1).contains(side));
            match key {
                "x" | "X" => width = side,
                "y" | "Y" => height = side,
                _ => {}
            }
            rest
        };
        header.runs = rest.trim_start_matches(is_separator);
    }
    header.size = width.zip(height).map(|(width, height)| Size::new(width, height));
    Ok(header)
}

/// Takes the most words that make a rule, since a rule may have spaces in it and cells behind it.
fn read_rule<'a>(source: &Source, text: &'a str, header: &mut Header) -> Result<&'a str> {
    const MOST_WORDS: usize = 8;
    let candidates = words(text).take(MOST_WORDS).take_while(|word| !word.contains(['$', '!']));
    let ends: Vec<usize> = candidates.map(|word| offset_in(text, word) + word.len()).collect();
    let spelled = |end: usize| trimmed(&text[..end]).trim_end_matches(is_separator);
    for &end in ends.iter().rev() {
        if let Ok(spec) = spelled(end).parse() {
            header.rule = Some(spec);
            return Ok(&text[end..]);
        }
    }
    match ends.last() {
        Some(&end) => source.rule(spelled(end)).map(|_| &text[end..]),
        None if text.is_empty() => Ok(text),
        None => Err(joined_to_cells(source, text)),
    }
}

fn joined_to_cells(source: &Source, at: &str) -> Error {
    source.error(at, "the header runs into the cells, so it is unclear where they begin")
}

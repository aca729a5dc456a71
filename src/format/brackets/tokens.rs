//! The pieces of a nested list, in the syntax of JSON, Python, MATLAB, Mathematica, C and their kin.

use crate::{
    format::source::{Lines, offset_in},
    text::is_blank,
};

/// Calls that only hold their argument. Others, such as `zeros` or `transpose`, would make other cells of it.
const CONTAINERS: [&str; 18] = [
    "array",
    "arrayof",
    "asarray",
    "cell",
    "frozenset",
    "int",
    "list",
    "listof",
    "matrix",
    "matrixform",
    "point",
    "set",
    "setof",
    "tensor",
    "tuple",
    "vec",
    "boolean",
    "bool",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    Open,
    Close,
    /// A semicolon or a line end.
    RowEnd,
    /// A number or a bare word.
    Value,
    /// What stands between quotes.
    Quoted,
    /// What stands before a colon or an equals sign, without quotes.
    Key,
}

/// Each token with its text. Commas, comments and the names of containers are passed over.
#[derive(Clone)]
pub struct Tokens<'a>(pub &'a str);

impl<'a> Tokens<'a> {
    /// The tokens after a declaration, such as `int glider[3][3] =`, if the text starts with one.
    pub fn after_declaration(text: &'a str) -> Self {
        let first_line = Lines(text).next().unwrap_or(text);
        let split = first_line.split_once('=').or_else(|| first_line.split_once("<-"));
        let is_declaration = |name: &str| {
            name.starts_with(char::is_alphabetic)
                && !name.contains(['(', '{', '"'])
                && name.matches('[').count() == name.matches(']').count()
        };
        Self(
            split
                .filter(|(name, _)| is_declaration(name))
                .map_or(text, |(_, value)| &text[offset_in(text, value)..]),
        )
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(length.min(self.0.len()));
        taken
    }

    /// Takes the mark that makes a key of what came before it.
    fn is_key(&mut self) -> bool {
        let rest = self.0.trim_start_matches(is_blank).strip_prefix([':', '=']);
        rest.inspect(|rest| self.0 = rest).is_some()
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (rest, first) = (self.0, self.0.chars().next()?);
            match first {
                '[' | '{' | '(' => return Some((Token::Open, self.take(1))),
                ']' | '}' | ')' => return Some((Token::Close, self.take(1))),
                ';' | '\n' | '\r' => return Some((Token::RowEnd, self.take(1))),
                _ if first == ',' || is_blank(first) => _ = self.take(first.len_utf8()),
                _ if rest.starts_with(['#', '%']) || rest.starts_with("//") => {
                    _ = self.take(rest.find(['\n', '\r']).unwrap_or(rest.len()))
                }
                _ if rest.starts_with("/*") => {
                    _ = self.take(rest.find("*/").map_or(rest.len(), |end| end + 2))
                }
                '"' | '\'' => {
                    let Some(length) =
                        rest[1..].find([first, '\n']).filter(|&length| rest[1 + length..].starts_with(first))
                    else {
                        return Some((Token::Value, self.take(1)));
                    };
                    let text = &self.take(length + 2)[1..1 + length];
                    return Some((if self.is_key() { Token::Key } else { Token::Quoted }, text));
                }
                _ => {
                    let length = rest.find(|c| is_blank(c) || "[]{}(),;:=".contains(c)).unwrap_or(rest.len());
                    let word = self.take(length.max(first.len_utf8()));
                    let name = word.rsplit('.').next().unwrap_or(word).trim_end_matches('!');
                    let is_container = || CONTAINERS.iter().any(|known| name.eq_ignore_ascii_case(known));
                    if !(word == "new" || self.0.starts_with(['[', '(']) && is_container()) {
                        return Some((if self.is_key() { Token::Key } else { Token::Value }, word));
                    }
                }
            }
        }
    }
}

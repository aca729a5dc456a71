//! Finds the notes in one line.

use crate::{
    error::Code,
    format::source::{after, is_integer, words},
    life::RuleSpec,
    text::{is_blank, trimmed},
};

#[derive(Clone, Copy)]
pub enum Note<'a> {
    Rule(&'a str),
    Position(&'a str, &'a str),
    Generation(&'a str),
}

/// What a line says in the words of some format, or as `Rule: ...`.
pub fn settings(line: &str) -> Vec<Note<'_>> {
    if let Some(members) = after(line, "#CXRLE") {
        let position =
            member(members, "Pos").map(|pair| pair.split_once(',').unwrap_or((pair, &pair[pair.len()..])));
        let position = position.map(|(x, y)| Note::Position(trimmed(x), trimmed(y)));
        return position.into_iter().chain(member(members, "Gen").map(Note::Generation)).collect();
    }
    let (tag, rest) = line.split_at_checked(2).unwrap_or_default();
    let is_number =
        |text: &str| text.starts_with(char::is_numeric) && text.chars().all(|c| c.is_numeric() || c == ',');
    let tagged = match (tag, pair(rest)) {
        ("#P" | "#R", Some((x, y))) => Some(Note::Position(x, y)),
        ("#G", _) if is_number(trimmed(rest)) => Some(Note::Generation(trimmed(rest))),
        ("#R" | "#r", _) => rule_in(rest, rest.starts_with(is_blank)).map(Note::Rule),
        _ => None,
    };
    let labelled = || {
        let value = label(line, &["rulestring", "rules", "rule", "golly"])?;
        rule_in(value.trim_start_matches([':', '=']), value.starts_with([':', '=']))
    };
    Vec::from_iter(tagged.or_else(|| labelled().map(Note::Rule)))
}

/// What a line says in passing. That is never applied, since it may be about something else.
pub fn mentions(line: &str) -> Vec<Note<'_>> {
    let is_rule = |word: &&str| {
        let has_halves = word
            .strip_prefix(['B', 'b', 'S', 's'])
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_numeric() || c == '/'))
            && word.contains('/')
            && word.contains(char::is_numeric);
        let is_known = || {
            word.parse::<RuleSpec>()
                .map_or_else(|error| has_halves && error.code() != Code::InvalidRule, |_| true)
        };
        (has_halves || word.to_ascii_lowercase().ends_with("life")) && is_known()
    };
    let mut notes: Vec<_> = words(line)
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(is_rule)
        .map(Note::Rule)
        .collect();
    let value = |labels| label(line, labels).map(|value| trimmed(value.trim_start_matches([':', '=', '#'])));
    let tagged = line.strip_prefix("#R").filter(|rest| rest.starts_with(is_blank) && pair(rest).is_none());
    notes.extend(
        tagged.or(label(line, &["rule"]).and_then(|value| value.strip_prefix([':', '=']))).map(Note::Rule),
    );
    // A bracket that closes here shows a sentence that began above.
    let number = value(&["generation", "gen"])
        .filter(|text| text.matches(')').count() <= text.matches('(').count())
        .and_then(|text| text.split(|c: char| !c.is_numeric() && c != ',').next());
    notes.extend(
        number
            .map(|number| number.trim_end_matches(','))
            .filter(|number| !number.is_empty())
            .map(Note::Generation),
    );
    let place = value(&["position", "pos", "offset", "origin"])
        .or(line.rsplit_once(", from ").map(|(_, place)| place));
    notes.extend(place.and_then(pair).map(|(x, y)| Note::Position(x, y)));
    notes
}

/// What follows a label at the start of a comment or a title.
fn label<'a>(line: &'a str, labels: &[&str]) -> Option<&'a str> {
    let text = ["#C ", "#c ", "#D "].into_iter().find_map(|tag| line.strip_prefix(tag)).unwrap_or(line);
    let text = text.trim_start_matches(|character| is_blank(character) || "#!/%;".contains(character));
    labels.iter().find_map(|label| after(text, label)).map(trimmed)
}

/// The rule that a text is, or starts with. Where it `must_be` one, any single word counts.
fn rule_in(text: &str, must_be: bool) -> Option<&str> {
    let (text, first) = (trimmed(text), words(text).next()?);
    let is_spelled = first.contains('/')
        && first.contains(char::is_numeric)
        && first.starts_with(|c: char| c.is_numeric() || "BbSs/".contains(c));
    match text.parse::<RuleSpec>() {
        Ok(_) => Some(text),
        Err(_) => (is_spelled || must_be && first == text).then(|| first.trim_end_matches([',', '.', ';'])),
    }
}

/// Two whole numbers, and nothing else.
fn pair(text: &str) -> Option<(&str, &str)> {
    let mut numbers = text.split(|c| is_blank(c) || "(,)".contains(c)).filter(|word| !word.is_empty());
    numbers
        .next()
        .zip(numbers.next())
        .filter(|&(x, y)| is_integer(x) && is_integer(y) && numbers.next().is_none())
}

/// The number or numbers after `key =`.
fn member<'a>(members: &'a str, key: &str) -> Option<&'a str> {
    const MOST_MEMBERS: usize = 16;
    let is_key = |before: &str| {
        before.rsplit(|c: char| !c.is_alphabetic()).next().is_some_and(|word| word.eq_ignore_ascii_case(key))
    };
    let (at, _) =
        members.match_indices('=').take(MOST_MEMBERS).find(|&(at, _)| is_key(trimmed(&members[..at])))?;
    members[at + 1..].split(char::is_alphabetic).next().map(trimmed)
}

//! Reads a rule in any usual spelling. Kinds that we do not run are refused by name.

use std::str::FromStr;

use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::{
    CENTER, Neighborhood, Rule, RuleSpec, hensel,
    names::{nearest_name, spelling_of},
    two_states::respelled,
};
use crate::{
    error::{Code, Error, Result},
    life::{
        geometry::{MAX_COORDINATE, Size},
        world::World,
    },
    text::{excerpt, is_blank},
};

impl FromStr for RuleSpec {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const LONGEST: usize = 300;
        if text.len() > LONGEST {
            return Err(invalid(text, "it is too long"));
        }
        let text = &*text.replace(is_blank, " ");
        let (rule, grid) = text.split_once(':').map_or((text, None), |(rule, grid)| (rule, Some(grid)));
        let unmarked = without_history(rule.trim());
        Ok(Self {
            rule: rule_of(unmarked.unwrap_or(rule).trim())?,
            world: grid.map(bounded_grid).transpose()?,
            has_marks: unmarked.is_some(),
        })
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse()? {
            RuleSpec { rule, world: None, .. } => Ok(rule),
            _ => {
                let detail = format!("{} names a world too; give that part as a `World`", excerpt(text));
                Err(Error::new(Code::InvalidRule, detail))
            }
        }
    }
}

fn without_history(text: &str) -> Option<&str> {
    let (rule, suffix) = text.split_at_checked(text.len().checked_sub("History".len())?)?;
    (suffix.eq_ignore_ascii_case("History") && !rule.starts_with("MAP")).then_some(rule)
}

fn invalid(text: &str, reason: &str) -> Error {
    let detail = format!("cannot read the rule {}: {reason}; write it like B3/S23", excerpt(text));
    Error::new(Code::InvalidRule, detail)
}

fn unsupported(text: &str, kind: &str) -> Error {
    let detail = format!(
        "the rule {} is {kind}, which is not supported; two-state B/S, isotropic and MAP rules without B0 are",
        excerpt(text)
    );
    Error::new(Code::UnsupportedRule, detail)
}

fn rule_of(text: &str) -> Result<Rule> {
    // Nearly every file says this, and building a table takes longer than a small run.
    if text == "B3/S23" {
        return Ok(Rule::LIFE);
    }
    let rule = match (spelling_of(text), text.get(..3)) {
        (Some(spelling), _) => birth_and_survival(spelling)?,
        (None, Some(prefix)) if prefix.eq_ignore_ascii_case("map") => map(text)?,
        _ => birth_and_survival(text).map_err(|error| match (nearest_name(text), other_kind(text)) {
            (Some(name), _) => Error::new(
                Code::InvalidRule,
                format!("there is no rule {}; did you mean `{name}`?", excerpt(text)),
            ),
            (None, Some(kind)) => unsupported(text, kind),
            (None, None) => error,
        })?,
    };
    if rule.lives(0) { Err(unsupported(text, "a B0 rule, with births in empty space")) } else { Ok(rule) }
}

/// The kind of a rule that other programs run.
fn other_kind(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let numbered = |prefix| text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let word_length = text.chars().take_while(char::is_ascii_alphabetic).count();
    if numbered("w") {
        Some("a Wolfram rule")
    } else if numbered("r") && text.contains(',') {
        Some("a Larger than Life rule")
    } else if text.matches('/').count() == 2 || numbered("g") {
        Some("a Generations rule, with more than two states")
    } else if word_length >= 3 {
        Some("no known name, so perhaps a rule table or a rule with more than two states")
    } else {
        None
    }
}

fn map(text: &str) -> Result<Rule> {
    const BASE64: GeneralPurpose =
        GeneralPurpose::new(&alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
    // A `+` that a query did not escape arrives as a space.
    let digits = text[3..].trim_end_matches('=').replace(' ', "+");
    let neighborhood = match digits.len() {
        86 => Neighborhood::Moore,
        22 => Neighborhood::Hexagonal,
        6 => Neighborhood::VonNeumann,
        length => return Err(invalid(text, &format!("MAP takes 86, 22 or 6 base-64 digits, not {length}"))),
    };
    let bytes = BASE64.decode(digits).map_err(|_| invalid(text, "MAP takes only base-64 digits"))?;
    Ok(Rule::from_fn(neighborhood, |case| {
        let index = neighborhood.map_index(case);
        bytes[index / 8] << (index % 8) & 0x80 != 0
    }))
}

fn birth_and_survival(text: &str) -> Result<Rule> {
    let compact = text.split_whitespace().collect::<String>().to_ascii_lowercase().replace('_', "/");
    let compact = respelled(&compact).unwrap_or(compact);
    let (body, neighborhood) = match (compact.strip_suffix('v'), compact.strip_suffix('h')) {
        (Some(body), _) => (body, Neighborhood::VonNeumann),
        (_, Some(body)) => (body, Neighborhood::Hexagonal),
        _ => (compact.as_str(), Neighborhood::Moore),
    };
    let (birth, survival) = halves(body).ok_or_else(|| invalid(text, "it has no B and S parts"))?;
    let read = |half| conditions(half, neighborhood).map_err(|reason| invalid(text, &reason));
    let (birth, survival) = (read(birth)?, read(survival)?);
    Ok(Rule::from_fn(neighborhood, |case| {
        let half = if case & CENTER == 0 { &birth } else { &survival };
        half.iter().any(|condition| condition.holds(neighborhood, case))
    }))
}

/// The birth and survival parts without their labels. With no labels, survival comes first.
fn halves(body: &str) -> Option<(&str, &str)> {
    let (first, second) = body.split_once('/').or_else(|| {
        let rest = body.strip_prefix(['b', 's'])?;
        Some(body.split_at(1 + rest.find(['b', 's']).unwrap_or(rest.len())))
    })?;
    let (birth, survival) =
        if first.starts_with('b') || second.starts_with('s') { (first, second) } else { (second, first) };
    Some((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// A neighbor count in the arrangements with these letters, or in all but those.
#[derive(Default)]
struct Condition {
    count: u32,
    letters: String,
    excluding: bool,
}

impl Condition {
    fn holds(&self, neighborhood: Neighborhood, case: u16) -> bool {
        let listed = || hensel::letter_of(case).is_some_and(|letter| self.letters.contains(letter));
        neighborhood.count(case) == self.count && (self.letters.is_empty() || listed() != self.excluding)
    }
}

fn conditions(mut half: &str, neighborhood: Neighborhood) -> Result<Vec<Condition>, String> {
    let mut conditions = Vec::<Condition>::new();
    while let Some(digit) = half.chars().next() {
        let count = digit.to_digit(10).filter(|&count| count <= neighborhood.size()).ok_or_else(|| {
            format!("{} is no neighbor count from 0 to {}", excerpt(&digit.to_string()), neighborhood.size())
        })?;
        let qualifier;
        (qualifier, half) = half[1..].split_at(half[1..].find(char::is_numeric).unwrap_or(half.len() - 1));
        let letters = qualifier.strip_prefix('-').unwrap_or(qualifier);
        let known = |letter| hensel::letters(count).any(|(known, _)| known == letter);
        if !qualifier.is_empty() && neighborhood != Neighborhood::Moore {
            return Err("letters apply only to the Moore neighborhood".into());
        }
        if qualifier == "-" || !letters.chars().all(known) {
            return Err(format!("{} names no arrangement of {count} neighbors", excerpt(qualifier)));
        }
        // As in Golly, a count that is named again gathers all its letters, under a minus if any has one.
        let earlier = conditions.extract_if(.., |earlier| earlier.count == count).next().unwrap_or_default();
        conditions.push(Condition {
            count,
            letters: earlier.letters + letters,
            excluding: earlier.excluding || letters != qualifier,
        });
    }
    Ok(conditions)
}

/// Golly's suffix for a finite world, such as `T30,20`.
fn bounded_grid(text: &str) -> Result<World> {
    let compact = text.split_whitespace().collect::<String>().to_ascii_uppercase();
    let refuse = |kind: &str| {
        let detail = format!(
            "the grid {} is {kind}, which is not supported; a torus (:T) or a box (:P) is",
            excerpt(text)
        );
        Err(Error::new(Code::UnsupportedWorld, detail))
    };
    let malformed = || {
        let detail = format!("cannot read the grid {}; write it like :T30,20 or :P30,20", excerpt(text));
        Error::new(Code::InvalidRule, detail)
    };
    let (kind, sides) = compact.split_at_checked(1).ok_or_else(malformed)?;
    let world = match kind {
        "T" if sides.contains(['+', '-']) => return refuse("a shifted torus"),
        "T" => World::torus_of,
        "P" => World::box_of,
        "K" => return refuse("a Klein bottle"),
        "C" => return refuse("a cross-surface"),
        "S" => return refuse("a sphere"),
        _ => return Err(malformed()),
    };
    let side = |side: &str| match side.parse::<u128>() {
        Ok(side) if side <= MAX_COORDINATE as u128 => Ok(side as i64),
        Ok(side) => Err(Error::new(
            Code::CoordinateLimit,
            format!("the grid has a side of {side}, and the limit is 10^18"),
        )),
        Err(_) => Err(malformed()),
    };
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (side(width)?, side(height)?) {
        (0, 0) => Ok(World::PLANE),
        (0, _) | (_, 0) => refuse(if kind == "T" { "a tube" } else { "an endless strip" }),
        (width, height) => Ok(world(Size::new(width, height))),
    }
}

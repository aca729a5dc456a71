//! The neighborhoods of a range, by their letters in Golly. Each gives a weight to every cell in range.

use std::fmt;

use crate::{life::geometry::Cell, text::excerpt};

/// Whether the cell at x and y is a neighbor at a range.
type Outline = fn(i64, i64, i64) -> bool;

const OUTLINES: [(char, Outline); 13] = [
    ('M', |_, _, _| true),
    ('N', |x, y, range| x.abs() + y.abs() <= range),
    ('C', |x, y, range| x * x + y * y <= range * range + range),
    ('2', |x, y, range| x * x + y * y <= range * range),
    ('B', |x, y, _| (x + y) % 2 != 0),
    ('D', |x, y, _| (x + y) % 2 == 0),
    ('+', |x, y, _| x * y == 0),
    ('X', |x, y, _| x.abs() == y.abs()),
    ('*', |x, y, _| x * y == 0 || x.abs() == y.abs()),
    ('#', |x, y, _| x.abs() == 1 || y.abs() == 1),
    ('H', |x, y, range| (x - y).abs() <= range),
    ('A', |x, y, _| x * y == 0 || x == y),
    ('3', |x, y, _| x.max(y) == 0 && x * y == 0 || x == y && x > 0),
];

/// Beyond this, the Gaussian weights would add up to more than a count holds.
const LONGEST_GAUSSIAN: i64 = 50;

#[derive(Clone, PartialEq, Eq)]
pub enum Shape {
    /// By its place among the outlines.
    Outlined(usize),
    Gaussian,
    /// The weights in reading order, those of the states if it has any, and how it was spelled.
    Listed {
        cells: Vec<i8>,
        states: Vec<i8>,
        spelling: String,
    },
}

impl Shape {
    pub const MOORE: Self = Self::Outlined(0);

    /// Reads what follows the `N`, in upper case.
    pub fn parse(text: &str, range: i64, states: u16) -> Result<Self, String> {
        let area = ((2 * range + 1) * (2 * range + 1)) as usize;
        let listed = |cells, states| Self::Listed { cells, states, spelling: text.into() };
        // The H only asks for hexagons on the screen.
        let mut letters = text.strip_suffix('H').filter(|rest| !rest.is_empty()).unwrap_or(text).chars();
        // A `+` that a query did not escape arrives as a space, which is gone by now.
        match (letters.next().unwrap_or('+'), letters.as_str()) {
            ('G', "") if range <= LONGEST_GAUSSIAN => Ok(Self::Gaussian),
            ('G', "") => Err(format!("the Gaussian neighborhood has a range of at most {LONGEST_GAUSSIAN}")),
            ('@', digits) => Ok(listed(custom(&hexadecimal(digits)?, area)?, Vec::new())),
            ('W', digits) => {
                let (cells, of_states) = digits.split_once(',').unwrap_or((digits, ""));
                if !of_states.is_empty() && of_states.len() != usize::from(states) {
                    return Err(format!("the weights of {states} states are {states} digits"));
                }
                Ok(listed(
                    weights(&hexadecimal(cells.trim_end_matches('H'))?, area)?,
                    hexadecimal(of_states)?,
                ))
            }
            (letter, _) => (OUTLINES.iter().position(|&(known, _)| known == letter && text.len() <= 1))
                .map(Self::Outlined)
                .ok_or_else(|| format!("{} is no neighborhood", excerpt(&format!("N{text}")))),
        }
    }

    /// The weight of the cell at an offset within the range. A rule that counts the middle adds one there.
    pub fn weight(&self, Cell { x, y }: Cell, range: i64) -> i32 {
        match self {
            Self::Outlined(place) => ((x, y) != (0, 0) && OUTLINES[*place].1(x, y, range)).into(),
            Self::Gaussian => ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32,
            Self::Listed { cells, .. } => cells[((y + range) * (2 * range + 1) + x + range) as usize].into(),
        }
    }

    pub fn is_hexagonal(&self) -> bool {
        self.to_string().ends_with('H')
            || matches!(*self, Self::Outlined(place) if "A3".contains(OUTLINES[place].0))
    }

    /// Whether the cell in the middle has its weight from the list, whatever the rule says.
    pub fn is_weighted(&self) -> bool {
        matches!(self, Self::Listed { spelling, .. } if spelling.starts_with('W'))
    }
}

fn hexadecimal(digits: &str) -> Result<Vec<i8>, String> {
    let values = digits.chars().map(|digit| digit.to_digit(16).map(|value| value as i8));
    values.collect::<Option<_>>().ok_or_else(|| format!("{} is not hexadecimal", excerpt(digits)))
}

/// A bit for each cell but the middle one.
fn custom(digits: &[i8], area: usize) -> Result<Vec<i8>, String> {
    if digits.len() != area / 4 {
        return Err(format!(
            "a custom neighborhood of this range has {} digits, not {}",
            area / 4,
            digits.len()
        ));
    }
    let mut cells: Vec<_> =
        digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| digit >> bit & 1)).collect();
    cells.insert(area / 2, 0);
    Ok(cells)
}

/// One or two digits for each cell, whose highest bit is the sign.
fn weights(digits: &[i8], area: usize) -> Result<Vec<i8>, String> {
    if digits.len() != area && digits.len() != 2 * area {
        return Err(format!("weights of this range are {area} or {} digits, not {}", 2 * area, digits.len()));
    }
    let weight = |digits: &[i8]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| 16 * size + digit);
        if digits[0] < 8 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / area).map(weight).collect())
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outlined(place) => write!(f, "N{}", OUTLINES[*place].0),
            Self::Gaussian => f.write_str("NG"),
            Self::Listed { spelling, .. } => write!(f, "N{spelling}"),
        }
    }
}

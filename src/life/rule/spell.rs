//! The canonical spelling of a rule: B/S by counts if that says it all, else with Hensel's letters, else MAP.

use std::fmt::{self, Write};

use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};

use super::{CENTER, Neighborhood, Rule, RuleSpec, hensel};
use crate::life::state::set_bits;

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(counts) = self.counts {
            for (label, set) in [("B", counts.birth), ("/S", counts.survival)] {
                f.write_str(label)?;
                set_bits(set.into()).try_for_each(|count| write!(f, "{count}"))?;
            }
            f.write_str(self.neighborhood.suffix())
        } else if self.neighborhood == Neighborhood::Moore && self.is_isotropic() {
            write!(f, "B{}/S{}", self.lettered(0), self.lettered(CENTER))
        } else {
            write!(f, "MAP{}", self.map())
        }
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        match self.world.and_then(|world| Some((world.wraps(), world.size()?))) {
            Some((wraps, size)) => {
                write!(f, ":{}{},{}", if wraps { 'T' } else { 'P' }, size.width, size.height)
            }
            None => Ok(()),
        }
    }
}

impl Rule {
    /// Whether the rule is the same however the grid is turned or mirrored.
    fn is_isotropic(&self) -> bool {
        (0..512).all(|case| {
            hensel::letters(Neighborhood::Moore.count(case))
                .find(|&(letter, _)| Some(letter) == hensel::letter_of(case))
                .is_none_or(|(_, listed)| self.lives(case) == self.lives(listed | case & CENTER))
        })
    }

    fn lettered(&self, center: u16) -> String {
        let mut text = String::new();
        for (count, digit) in (0..).zip('0'..='8') {
            let letters = |lives: bool| -> String {
                let matching = hensel::letters(count).filter(|&(_, case)| self.lives(case | center) == lives);
                matching.map(|(letter, _)| letter).collect()
            };
            let (present, absent) = (letters(true), letters(false));
            let any_lives = match count {
                0 => self.lives(center),
                8 => self.lives(center | Neighborhood::Moore.mask()),
                _ => !present.is_empty(),
            };
            if !any_lives {
                continue;
            }
            text.push(digit);
            if absent.is_empty() {
                continue;
            }
            let _ = match absent.len() + 1 < present.len() {
                true => write!(text, "-{absent}"),
                false => text.write_str(&present),
            };
        }
        text
    }

    /// The cases that the neighborhood tells apart, in order, one bit each, in base 64.
    fn map(&self) -> String {
        let mut bytes = vec![0; (2 << self.neighborhood.size()) / 8];
        for index in (0..512).filter(|&case| self.lives(case)).map(|case| self.neighborhood.map_index(case)) {
            bytes[index / 8] |= 0x80 >> (index % 8);
        }
        BASE64_STANDARD_NO_PAD.encode(bytes)
    }
}

//! Two-state rules on the 3x3 neighborhood, as a table of all 512 cases.

mod hensel;
mod names;
mod parse;
mod spell;
#[cfg(test)]
mod tests;
mod two_states;

use super::world::World;

/// A case is the nine cells in reading order, the north-west one in the highest bit. This is the middle one.
pub const CENTER: u16 = 0b000_010_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighborhood {
    Moore,
    VonNeumann,
    /// Moore without its north-east and south-west cells.
    Hexagonal,
}

impl Neighborhood {
    /// The bits of a case that are neighbors.
    pub const fn mask(self) -> u16 {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    pub const fn count(self, case: u16) -> u32 {
        (case & self.mask()).count_ones()
    }

    pub const fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// The number that MAP gives a case. For hexagons, Golly reads the three rows from the bottom up.
    fn map_index(self, case: u16) -> usize {
        let bits: &[u16] = match self {
            Self::Moore => return case.into(),
            Self::VonNeumann => &[7, 5, 4, 3, 1],
            Self::Hexagonal => &[1, 0, 5, 4, 3, 8, 7],
        };
        bits.iter().fold(0, |index, bit| index << 1 | usize::from(case >> bit & 1))
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
        }
    }
}

/// The neighbor counts that give birth and survival, as bit sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub birth: u16,
    pub survival: u16,
}

/// What makes cells live and die. It is parsed from any usual spelling, and displayed in the canonical one.
///
/// ```
/// let rule: lifecast::Rule = "HighLife".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), lifecast::Error>(())
/// ```
// Not `Copy`, so that it can come to hold a table of any size. No rule gives birth in empty space.
#[derive(Clone, PartialEq, Eq)]
pub struct Rule {
    table: [u64; 8],
    neighborhood: Neighborhood,
    counts: Option<Counts>,
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = Self::totalistic(Neighborhood::Moore, Counts { birth: 0b1000, survival: 0b1100 });

    const fn totalistic(neighborhood: Neighborhood, counts: Counts) -> Self {
        let mut table = [0; 8];
        let mut case = 0;
        while case < 512 {
            let set = if case & CENTER == 0 { counts.birth } else { counts.survival };
            table[case as usize / 64] |= (set as u64 >> neighborhood.count(case) & 1) << (case % 64);
            case += 1;
        }
        Self { table, neighborhood, counts: Some(counts) }
    }

    fn from_fn(neighborhood: Neighborhood, lives: impl Fn(u16) -> bool) -> Self {
        let (mut table, mut counts) = ([0; 8], Counts { birth: 0, survival: 0 });
        for case in (0..512).filter(|&case| lives(case)) {
            table[usize::from(case / 64)] |= 1 << (case % 64);
            let set = if case & CENTER == 0 { &mut counts.birth } else { &mut counts.survival };
            *set |= 1 << neighborhood.count(case);
        }
        let by_counts = Self::totalistic(neighborhood, counts);
        if by_counts.table == table { by_counts } else { Self { table, neighborhood, counts: None } }
    }

    /// Whether the middle cell of a case is alive in the next generation.
    #[inline]
    pub(crate) fn lives(&self, case: u16) -> bool {
        self.table[usize::from(case / 64 % 8)] >> (case % 64) & 1 == 1
    }

    pub(crate) fn neighborhood(&self) -> Neighborhood {
        self.neighborhood
    }

    /// The counts, if the rule depends on nothing else.
    pub(crate) fn counts(&self) -> Option<Counts> {
        self.counts
    }
}

/// A rule as people write it, which may name a world too: `B3/S23:T30,20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleSpec {
    pub rule: Rule,
    pub world: Option<World>,
    /// It ends in `History`, so its files mark cells up in Golly's further states. The odd ones are alive.
    pub has_marks: bool,
}

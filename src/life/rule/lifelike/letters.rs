//! The letters that name the arrangements of neighbors: Hensel's among eight, and o, m and p among six.

use super::{hensel, neighborhood::Neighborhood};

/// The bits of a case's hexagonal neighbors, clockwise.
const RING: [u16; 6] = [7, 3, 0, 1, 5, 8];

/// As in the chemistry of rings: ortho is side by side, para is spread evenly, and meta is between those.
/// Four neighbors go by the two that are missing.
const AROUND_THE_RING: [&[(char, u16)]; 3] = [
    &[('m', 0b000101), ('o', 0b000011), ('p', 0b001001)],
    &[('m', 0b001011), ('o', 0b000111), ('p', 0b010101)],
    &[('m', 0b111010), ('o', 0b111100), ('p', 0b110110)],
];

fn case_of(ring: u16) -> u16 {
    (0..6).fold(0, |case, place| case | (ring >> place & 1) << RING[place])
}

impl Neighborhood {
    /// The letters of a neighbor count in alphabetical order, each with one of its arrangements.
    pub(super) fn letters(self, count: u32) -> Vec<(char, u16)> {
        match (self, count) {
            (Self::Moore, _) => hensel::letters(count).collect(),
            (Self::Hexagonal, 2..=4) => AROUND_THE_RING[count as usize - 2]
                .iter()
                .map(|&(letter, ring)| (letter, case_of(ring)))
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The letter of a case's neighbors, if their count has letters.
    pub(super) fn letter_of(self, case: u16) -> Option<char> {
        match (self, self.count(case)) {
            (Self::Moore, _) => hensel::letter_of(case),
            (Self::Hexagonal, count @ 2..=4) => {
                let is_turned =
                    |ring: u16| (0..6).any(|by| case_of(ring << by | ring >> (6 - by)) == case & self.mask());
                let found = AROUND_THE_RING[count as usize - 2].iter().find(|&&(_, ring)| is_turned(ring));
                // Only the mirror image of 3m is no turn of a listed one.
                Some(found.map_or('m', |&(letter, _)| letter))
            }
            _ => None,
        }
    }
}

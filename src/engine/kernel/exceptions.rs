//! Rules that count their neighbors except in a few arrangements, as most isotropic rules in use do.
//!
//! The count gives a first verdict, and each exception flips it. Once the count is known to be `n`, an
//! arrangement is told by only `n` live neighbors, or by its dead ones if those are fewer.

use fearless_simd::{prelude::*, u64x8};

use super::{
    Square,
    totalistic::{self, CountTable, Total, Verdict},
};
use crate::life::{CENTER, Counts, Neighborhood, Rule, set_bits};

/// Three copies of the square, shifted west, not at all and east, each with a vector before and after it.
/// Any eight in a row are then one neighbor of every cell. The four bits of the totals follow.
const SHIFTED: usize = 10;
const TOTALS: usize = 3 * SHIFTED;
const VECTORS: usize = TOTALS + 4 * 8;

#[derive(Clone)]
#[repr(align(64))]
struct Inputs([[u64; 8]; VECTORS]);

/// An input that must be set, or clear if `flip` is all ones.
#[derive(Clone, Copy)]
struct Factor {
    first_vector: usize,
    flip: u64,
}

impl Factor {
    fn new(first_vector: usize, is_set: bool) -> Self {
        Self { first_vector, flip: if is_set { 0 } else { u64::MAX } }
    }
}

/// The first vector of the input for a bit of a case.
fn cell(bit: u32) -> usize {
    bit as usize % 3 * SHIFTED + 2 - bit as usize / 3
}

/// The exceptions for one state and count.
#[derive(Clone)]
struct Group {
    state_and_total: [Factor; 5],
    by_live_cells: bool,
    arrangements: Vec<Vec<usize>>,
}

#[derive(Clone)]
pub struct Exceptions {
    table: CountTable,
    groups: Vec<Group>,
    inputs: Box<Inputs>,
}

impl Exceptions {
    pub fn new(rule: &Rule) -> Self {
        let (mut counts, mut groups) = (Counts { birth: 0, survival: 0 }, Vec::new());
        for (center, count) in
            [0, CENTER].into_iter().flat_map(|center| (0..=8).map(move |count| (center, count)))
        {
            let cases =
                (0..512).filter(|&case| case & CENTER == center && Neighborhood::Moore.count(case) == count);
            let (living, dying): (Vec<u16>, Vec<u16>) = cases.partition(|&case| rule.lives(case));
            let mostly_lives = living.len() > dying.len();
            *if center == 0 { &mut counts.birth } else { &mut counts.survival } |=
                u16::from(mostly_lives) << count;

            let arrangement = |case: u16| {
                let telling = if count <= 4 { case } else { !case } & Neighborhood::Moore.mask();
                set_bits(telling.into()).map(cell).collect()
            };
            let total = count + center.count_ones();
            let state_and_total = std::array::from_fn(|bit| match bit {
                4 => Factor::new(cell(4), center != 0),
                _ => Factor::new(TOTALS + 8 * bit, total >> bit & 1 == 1),
            });
            let arrangements =
                if mostly_lives { dying } else { living }.into_iter().map(arrangement).collect();
            groups.push(Group { state_and_total, by_live_cells: count <= 4, arrangements });
        }
        groups.retain(|group| !group.arrangements.is_empty());
        Self { table: CountTable::new(counts), groups, inputs: Box::new(Inputs([[0; 8]; VECTORS])) }
    }

    /// About how many loads a vector takes, or their worth.
    pub fn cost(&self) -> usize {
        40 + self
            .groups
            .iter()
            .map(|group| 6 + group.arrangements.iter().map(Vec::len).sum::<usize>())
            .sum::<usize>()
    }

    /// The next generation of a dealt square.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, rows: &Square<S>) -> Square<S> {
        let (inputs, simd) = (&mut self.inputs.0, rows[0].simd);
        for i in 0..SHIFTED {
            let vector = match i {
                0 => rows[7].rotate_elements_right::<1>(),
                9 => rows[0].rotate_elements_left::<1>(),
                _ => rows[i - 1],
            };
            (vector >> 1).store_array(&mut inputs[i]);
            vector.store_array(&mut inputs[SHIFTED + i]);
            (vector << 1).store_array(&mut inputs[2 * SHIFTED + i]);
        }
        let mut next = totalistic::next(rows, &mut Noting { table: &self.table, inputs });
        for group in &self.groups {
            let mut flips = match group.by_live_cells {
                true => any_of::<S, true>(simd, &group.arrangements, inputs),
                false => any_of::<S, false>(simd, &group.arrangements, inputs),
            };
            for factor in &group.state_and_total {
                let input = load(simd, inputs, factor.first_vector);
                for i in 0..8 {
                    flips[i] &= input[i] ^ factor.flip;
                }
            }
            for i in 0..8 {
                next[i] ^= flips[i];
            }
        }
        next
    }
}

/// Gives the count's verdict, and keeps the totals for the exceptions.
struct Noting<'a> {
    table: &'a CountTable,
    inputs: &'a mut [[u64; 8]; VECTORS],
}

impl Verdict for Noting<'_> {
    #[inline(always)]
    fn lives<S: Simd>(&mut self, index: usize, alive: u64x8<S>, total: Total<S>) -> u64x8<S> {
        for (bit, vector) in total.bits().into_iter().enumerate() {
            vector.store_array(&mut self.inputs[TOTALS + 8 * bit + index]);
        }
        self.table.lives(index, alive, total)
    }
}

/// Where all cells of some arrangement are alive, or all dead.
#[inline(always)]
fn any_of<S: Simd, const ALIVE: bool>(
    simd: S,
    arrangements: &[Vec<usize>],
    inputs: &[[u64; 8]; VECTORS],
) -> Square<S> {
    let (mut any, flip) = ([u64x8::splat(simd, 0); 8], if ALIVE { 0 } else { u64::MAX });
    for arrangement in arrangements {
        // With one cell, the first is also the last.
        let (mut all, last) =
            (load(simd, inputs, arrangement[0]), load(simd, inputs, arrangement[arrangement.len() - 1]));
        for &cell in arrangement.get(1..arrangement.len() - 1).unwrap_or_default() {
            let cell = load(simd, inputs, cell);
            for i in 0..8 {
                all[i] = if ALIVE { all[i] & cell[i] } else { all[i] | cell[i] };
            }
        }
        for i in 0..8 {
            any[i] |= (all[i] ^ flip) & (last[i] ^ flip);
        }
    }
    any
}

#[inline(always)]
fn load<S: Simd>(simd: S, inputs: &[[u64; 8]; VECTORS], first_vector: usize) -> Square<S> {
    super::load(simd, &inputs[first_vector..][..8])
}

//! Rules that count their neighbors except in a few arrangements, as most isotropic rules in use do.
//!
//! The count gives a first verdict, and each exception flips it. Once the count is known to be `n`, an
//! arrangement is told by only `n` live neighbors, or by its dead ones if those are fewer.

use fearless_simd::{prelude::*, u64x8};

use super::{
    Square,
    totalistic::{CountTable, Verdict, totals},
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

    fn cell(bit: u32, is_alive: bool) -> Self {
        Self::new(bit as usize % 3 * SHIFTED + 2 - bit as usize / 3, is_alive)
    }
}

/// The exceptions for one state and count.
#[derive(Clone)]
struct Group {
    state_and_total: [Factor; 5],
    arrangements: Vec<Vec<Factor>>,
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
                set_bits(telling.into()).map(|bit| Factor::cell(bit, count <= 4)).collect()
            };
            let total = count + center.count_ones();
            let state_and_total = std::array::from_fn(|bit| match bit {
                4 => Factor::cell(4, center != 0),
                _ => Factor::new(TOTALS + 8 * bit, total >> bit & 1 == 1),
            });
            let arrangements =
                if mostly_lives { dying } else { living }.into_iter().map(arrangement).collect();
            groups.push(Group { state_and_total, arrangements });
        }
        groups.retain(|group| !group.arrangements.is_empty());
        Self { table: CountTable::new(counts), groups, inputs: Box::new(Inputs([[0; 8]; VECTORS])) }
    }

    /// About how many loads a vector takes, or their worth.
    pub fn cost(&self) -> usize {
        40 + self
            .groups
            .iter()
            .map(|group| 6 + group.arrangements.iter().map(|factors| factors.len() + 1).sum::<usize>())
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
        let (mut next, totals) = (*rows, totals(rows));
        for i in 0..8 {
            next[i] = self.table.lives(rows[i], totals[i]);
            for (bit, vector) in totals[i].bits().into_iter().enumerate() {
                vector.store_array(&mut inputs[TOTALS + 8 * bit + i]);
            }
        }
        for group in &self.groups {
            let mut matches = [u64x8::splat(simd, 0); 8];
            for arrangement in &group.arrangements {
                let product = product([u64x8::splat(simd, u64::MAX); 8], arrangement, inputs);
                for i in 0..8 {
                    matches[i] |= product[i];
                }
            }
            let flips = product(matches, &group.state_and_total, inputs);
            for i in 0..8 {
                next[i] ^= flips[i];
            }
        }
        next
    }
}

#[inline(always)]
fn product<S: Simd>(mut product: Square<S>, factors: &[Factor], inputs: &[[u64; 8]; VECTORS]) -> Square<S> {
    for factor in factors {
        let vectors = &inputs[factor.first_vector..][..8];
        for i in 0..8 {
            product[i] &= u64x8::load_array_ref(product[i].simd, &vectors[i]) ^ factor.flip;
        }
    }
    product
}

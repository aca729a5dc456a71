//! Computes rules that count their neighbors except in a few arrangements, as most isotropic rules in use do.
//!
//! A table of counts gives each cell the outcome that most arrangements with its count have. An *exception* is
//! an arrangement with the other outcome, and the cells that match one are then corrected. Once the count is
//! known to be `n`, an arrangement is identified by its `n` live neighbors alone, or by its dead ones if those
//! are fewer. These are its *key cells*, and there are at most four.

use fearless_simd::prelude::*;

use super::{
    interleaved::{self, MAX_VECTORS, RowVector, RuleLogic, above_first, below_last},
    totalistic::{self, CountRule, CountTable, Total},
};
use crate::life::{CENTER, Counts, Lifelike, Neighborhood, set_bits};

/// The number of vectors in one copy of the rows, with one more before and after them.
const COPY_LENGTH: usize = MAX_VECTORS + 2;
/// The index of the first vector of the totals.
const TOTALS: usize = 3 * COPY_LENGTH;
/// A power of two above the index of every input's first vector.
const VECTORS: usize = (TOTALS + 4 * MAX_VECTORS).next_power_of_two();

/// What the exceptions test, as an array of vectors. It starts with three copies of the rows: shifted west,
/// unshifted, and shifted east. Any one neighbor of all cells is then a run of consecutive vectors, called an
/// *input*. The four bits of the totals follow as four more inputs.
#[derive(Clone)]
#[repr(align(64))]
struct Inputs([u64; 8 * (VECTORS + 2 * MAX_VECTORS)]);

impl Inputs {
    /// The inputs without their first `vector` vectors, for testing the rows from that vector on.
    #[inline(always)]
    fn starting_at<S: Simd, V: RowVector<S>>(&self, vector: usize) -> &[u64] {
        &self.0[vector * V::LEN..][..(VECTORS + MAX_VECTORS) * V::LEN]
    }

    #[inline(always)]
    fn store<S: Simd, V: RowVector<S>>(&mut self, index: usize, vector: V) {
        interleaved::store(&[vector], &mut self.0[index * V::LEN..]);
    }
}

/// An input that must be set, or clear if `flip` is all ones.
#[derive(Clone, Copy)]
struct Condition {
    first_vector: u8,
    flip: u64,
}

impl Condition {
    fn new(first_vector: usize, is_set: bool) -> Self {
        Self { first_vector: first_vector as u8, flip: if is_set { 0 } else { u64::MAX } }
    }
}

/// The index of the first vector of the input for one cell, which is given as a bit of the nine-bit case.
fn input_of_cell(bit: u32) -> usize {
    bit as usize % 3 * COPY_LENGTH + 2 - bit as usize / 3
}

/// The five bits that the conditions test. The lowest says whether the case's total is odd, the next three are half of
/// that total, rounded up, and the highest is the middle cell.
fn tested_bits(case: u16) -> u32 {
    let total = case.count_ones();
    total % 2 + 2 * total.div_ceil(2) + 16 * u32::from(case & CENTER != 0)
}

/// The exceptions that share a state of the middle cell and a count of neighbors.
#[derive(Clone)]
struct ExceptionGroup {
    /// The tests of that state and count. Those that would never change a result are left out.
    conditions: Vec<Condition>,
    /// Whether the cells that match live.
    lives: bool,
    /// Whether the key cells are the live neighbors, and not the dead ones.
    by_live_cells: bool,
    key_cells: usize,
    /// For each exception, the first vectors of the inputs for its key cells, repeated to fill the four places.
    arrangements: Vec<[u8; 4]>,
}

#[derive(Clone)]
pub struct Exceptions {
    table: CountTable,
    groups: Vec<ExceptionGroup>,
    inputs: Box<Inputs>,
}

impl Exceptions {
    pub fn new(rule: &Lifelike) -> Self {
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

            let exceptions = if mostly_lives { dying } else { living };
            let keys = |case: u16| if count <= 4 { case } else { !case } & Neighborhood::Moore.mask();
            let arrangement = |&case: &u16| {
                let cells: Vec<_> = set_bits(keys(case).into()).map(input_of_cell).collect();
                std::array::from_fn(|index| cells[index % cells.len()] as u8)
            };
            let Some(own) = exceptions.first().map(|&case| tested_bits(case)) else { continue };
            // The tests need only tell the exceptions from the cases that have their key cells and the other outcome.
            let has_keys = |case| exceptions.iter().any(|&exception| keys(exception) & !keys(case) == 0);
            let others = (0..512).filter(|&case| rule.lives(case) == mostly_lives && has_keys(case));
            let differences: Vec<_> = others.map(|case| tested_bits(case) ^ own).collect();
            let is_enough = |tests: &u32| differences.iter().all(|difference| difference & tests != 0);
            let tests = (0..32).filter(is_enough).min_by_key(|tests| tests.count_ones());
            let condition = |bit: u32| {
                let first_vector =
                    if bit == 4 { input_of_cell(4) } else { TOTALS + MAX_VECTORS * bit as usize };
                Condition::new(first_vector, own >> bit & 1 == 1)
            };
            let conditions = set_bits(tests.unwrap_or(31).into()).map(condition).collect();
            let arrangements = exceptions.iter().map(arrangement).collect();
            let key_cells = count.min(8 - count) as usize;
            groups.push(ExceptionGroup {
                conditions,
                lives: !mostly_lives,
                by_live_cells: count <= 4,
                key_cells,
                arrangements,
            });
        }
        Self { table: CountTable::new(counts), groups, inputs: Box::new(Inputs([0; _])) }
    }

    /// The rough cost of one vector, counted in loads. It is comparable with the cost of `Circuit`.
    pub fn cost(&self) -> usize {
        40 + self
            .groups
            .iter()
            .map(|group| 1 + group.conditions.len() + group.key_cells.max(2) * group.arrangements.len())
            .sum::<usize>()
    }
}

impl RuleLogic for Exceptions {
    #[inline(always)]
    fn advance<S: Simd, V: RowVector<S>, const N: usize>(&mut self, rows: &mut [V; N]) {
        let inputs = &mut *self.inputs;
        for i in 0..N + 2 {
            let vector = match i {
                0 => above_first(rows[N - 1]),
                _ if i <= N => rows[i - 1],
                _ => below_last(rows[0]),
            };
            inputs.store(i, vector >> 1);
            inputs.store(COPY_LENGTH + i, vector);
            inputs.store(2 * COPY_LENGTH + i, vector << 1);
        }
        totalistic::advance(rows, &mut TotalRecorder { table: &mut self.table, inputs });
        // Up to eight vectors are handled at a time, because that many results stay in registers.
        if const { N.is_multiple_of(8) } {
            self.correct::<S, V, 8>(rows.as_chunks_mut().0);
        } else if const { N.is_multiple_of(6) } {
            self.correct::<S, V, 6>(rows.as_chunks_mut().0);
        } else if const { N.is_multiple_of(4) } {
            self.correct::<S, V, 4>(rows.as_chunks_mut().0);
        } else {
            self.correct::<S, V, 2>(rows.as_chunks_mut().0);
        }
    }
}

impl Exceptions {
    #[inline(always)]
    fn correct<S: Simd, V: RowVector<S>, const N: usize>(&self, chunks: &mut [[V; N]]) {
        for group in &self.groups {
            for (index, next) in chunks.iter_mut().enumerate() {
                let (inputs, simd) = (self.inputs.starting_at::<S, V>(index * N), next[0].token());
                let mut matches = match (group.by_live_cells, group.key_cells) {
                    (true, ..=2) => any_of::<S, V, N, true, 2>(simd, &group.arrangements, inputs),
                    (true, 3) => any_of::<S, V, N, true, 3>(simd, &group.arrangements, inputs),
                    (true, _) => any_of::<S, V, N, true, 4>(simd, &group.arrangements, inputs),
                    (false, _) => any_of::<S, V, N, false, 3>(simd, &group.arrangements, inputs),
                };
                for condition in &group.conditions {
                    let input: [V; N] = load(simd, inputs, condition.first_vector);
                    for i in 0..N {
                        matches[i] &= input[i] ^ condition.flip;
                    }
                }
                for i in 0..N {
                    next[i] = if group.lives { next[i] | matches[i] } else { next[i] & !matches[i] };
                }
            }
        }
    }
}

/// Applies the table of counts, and also stores the totals for the exceptions to test.
struct TotalRecorder<'a> {
    table: &'a mut CountTable,
    inputs: &'a mut Inputs,
}

impl CountRule for TotalRecorder<'_> {
    #[inline(always)]
    fn lives<S: Simd, V: RowVector<S>>(&mut self, index: usize, alive: V, total: Total<V>) -> V {
        self.inputs.store(TOTALS + index, total.odd);
        for bit in 1..4 {
            self.inputs.store(TOTALS + MAX_VECTORS * bit + index, total.half[bit - 1]);
        }
        self.table.lives(index, alive, total)
    }
}

/// The cells for which the key cells of some arrangement are all alive or, if `ALIVE` is false, all dead.
#[inline(always)]
fn any_of<S: Simd, V: RowVector<S>, const N: usize, const ALIVE: bool, const CELLS: usize>(
    simd: S,
    arrangements: &[[u8; 4]],
    inputs: &[u64],
) -> [V; N] {
    // De Morgan's laws find dead cells with one negation at the end, instead of one for each cell.
    let mut any = [V::splat(simd, if ALIVE { 0 } else { u64::MAX }); N];
    for arrangement in arrangements {
        let mut all: [V; N] = load(simd, inputs, arrangement[0]);
        for &cell in &arrangement[1..CELLS] {
            let cell: [V; N] = load(simd, inputs, cell);
            for i in 0..N {
                all[i] = if ALIVE { all[i] & cell[i] } else { all[i] | cell[i] };
            }
        }
        for i in 0..N {
            any[i] = if ALIVE { any[i] | all[i] } else { any[i] & all[i] };
        }
    }
    for vector in &mut any {
        *vector = if ALIVE { *vector } else { !*vector };
    }
    any
}

/// Loads an input. Taking the remainder does not change the index, but lets the compiler drop a bounds check.
#[inline(always)]
fn load<S: Simd, V: RowVector<S>, const N: usize>(simd: S, inputs: &[u64], first_vector: u8) -> [V; N] {
    interleaved::load(simd, &inputs[usize::from(first_vector) % VECTORS * V::LEN..])
}

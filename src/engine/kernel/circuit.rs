//! Computes any Life-like or Generations rule, as a binary decision diagram (R. E. Bryant, "Graph-based algorithms
//! for Boolean function manipulation", 1986).
//!
//! The diagram has one *layer* of gates for each of the nine cells of a 3x3 block. A *gate* chooses between two
//! earlier results by the state of that cell, and writes its own result to a *register*, which holds a whole
//! square. Since a gate handles all rows at once, interpreting the list of gates costs little.

use fearless_simd::prelude::*;

use super::{
    gates::choose,
    interleaved::{RowVector, RuleLogic, above_first, below_last, load, store},
    square::Square,
};
use crate::{hash::HashMap, life::Lifelike};

/// The cell that each layer tests, as a bit of the nine-bit case. Going around the ring keeps most diagrams
/// small.
const ORDER: [u16; 9] = [4, 0, 1, 2, 5, 8, 7, 6, 3];
/// The register that is always all zeros.
const DEAD: u8 = 0;
/// The register that is always all ones.
const ALIVE: u8 = 1;

/// The registers that a gate reads and writes.
#[derive(Clone, Copy)]
struct Gate {
    if_clear: u8,
    if_set: u8,
    output: u8,
}

#[derive(Clone)]
pub struct Circuit {
    /// The gates that choose by each bit of `ORDER`.
    layers: [Vec<Gate>; 9],
    registers: Vec<Square>,
    result: u8,
}

impl Circuit {
    pub fn new(rule: &Lifelike) -> Self {
        let case =
            |index: u16| (0..).zip(ORDER).fold(0, |case, (layer, bit)| case | (index >> layer & 1) << bit);
        // For each value of the bits not yet decided, the register that holds the outcome.
        let mut outcomes: Vec<u8> =
            (0..512).map(|index| if rule.lives(case(index)) { ALIVE } else { DEAD }).collect();
        let mut registers = vec![Square::EMPTY, Square([u64::MAX; _])];
        let layers = std::array::from_fn(|_| {
            // Reusing registers keeps them in the first-level cache.
            let mut free = (ALIVE + 1..=u8::MAX).filter(|register| !outcomes.contains(register));
            let (mut gates, mut known) = (Vec::new(), HashMap::default());
            let mut decide = |&[if_clear, if_set]: &[u8; 2]| match if_clear == if_set {
                true => if_clear,
                false => *known.entry((if_clear, if_set)).or_insert_with(|| {
                    let output = free.next().expect("no layer over nine bits has more than 64 gates");
                    registers.resize(registers.len().max(usize::from(output) + 1), Square::EMPTY);
                    gates.push(Gate { if_clear, if_set, output });
                    output
                }),
            };
            outcomes = outcomes.as_chunks().0.iter().map(&mut decide).collect();
            gates
        });
        Self { layers, registers, result: outcomes[0] }
    }

    /// The rough cost of one vector, counted in loads. It is comparable with the cost of `Exceptions`.
    pub fn cost(&self) -> usize {
        3 * self.layers.iter().map(Vec::len).sum::<usize>()
    }
}

impl RuleLogic for Circuit {
    #[inline(always)]
    fn advance<S: Simd, V: RowVector<S>, const N: usize>(&mut self, rows: &mut [V; N]) {
        let (simd, mut by_row) = (rows[0].token(), [*rows; 3]);
        for i in 0..N {
            by_row[0][i] = if i + 1 < N { rows[i + 1] } else { below_last(rows[0]) };
            by_row[2][i] = if i > 0 { rows[i - 1] } else { above_first(rows[N - 1]) };
        }
        for (gates, bit) in self.layers.iter().zip(ORDER) {
            let mut cells = by_row[usize::from(bit / 3)];
            for vector in &mut cells {
                *vector = match bit % 3 {
                    0 => *vector >> 1,
                    1 => *vector,
                    _ => *vector << 1,
                };
            }
            for gate in gates {
                let if_set: [V; N] = load(simd, &self.registers[usize::from(gate.if_set)].0);
                let mut output: [V; N] = load(simd, &self.registers[usize::from(gate.if_clear)].0);
                for i in 0..N {
                    output[i] = choose(cells[i], if_set[i], output[i]);
                }
                store(&output, &mut self.registers[usize::from(gate.output)].0);
            }
        }
        *rows = load(simd, &self.registers[usize::from(self.result)].0);
    }
}

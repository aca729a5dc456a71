//! Any rule at all, as a binary decision diagram: a list of gates that each choose between two earlier
//! results by one of the nine cells. A gate handles the whole square, so interpreting the list costs little.

use fearless_simd::prelude::*;

use super::{Square, above, below, gates::choose, load};
use crate::life::{Rule, hash::HashMap};

/// The bits of a case in the order of the layers. Going around the ring keeps most diagrams small.
const ORDER: [u16; 9] = [4, 0, 1, 2, 5, 8, 7, 6, 3];
const DEAD: u8 = 0;
const ALIVE: u8 = 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Register([[u64; 8]; 8]);

/// Its fields are register numbers.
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
    registers: Vec<Register>,
    result: u8,
}

impl Circuit {
    pub fn new(rule: &Rule) -> Self {
        let case =
            |index: u16| (0..).zip(ORDER).fold(0, |case, (layer, bit)| case | (index >> layer & 1) << bit);
        // For each value of the bits not yet decided, the register that holds the outcome.
        let mut outcomes: Vec<u8> =
            (0..512).map(|index| if rule.lives(case(index)) { ALIVE } else { DEAD }).collect();
        let mut registers = vec![Register([[0; 8]; 8]), Register([[u64::MAX; 8]; 8])];
        let layers = std::array::from_fn(|_| {
            // Reusing registers keeps them in the first-level cache.
            let mut free = (ALIVE + 1..=u8::MAX).filter(|register| !outcomes.contains(register));
            let (mut gates, mut known) = (Vec::new(), HashMap::default());
            let mut decide = |&[if_clear, if_set]: &[u8; 2]| match if_clear == if_set {
                true => if_clear,
                false => *known.entry((if_clear, if_set)).or_insert_with(|| {
                    let output = free.next().expect("no layer over nine bits has more than 64 gates");
                    registers.resize(registers.len().max(usize::from(output) + 1), registers[0]);
                    gates.push(Gate { if_clear, if_set, output });
                    output
                }),
            };
            outcomes = outcomes.as_chunks().0.iter().map(&mut decide).collect();
            gates
        });
        Self { layers, registers, result: outcomes[0] }
    }

    /// About how many loads a vector takes, or their worth.
    pub fn cost(&self) -> usize {
        3 * self.layers.iter().map(Vec::len).sum::<usize>()
    }

    /// The next generation of a dealt square.
    #[inline(always)]
    pub fn next<S: Simd>(&mut self, rows: &Square<S>) -> Square<S> {
        let simd = rows[0].simd;
        let by_row = [below(rows), *rows, above(rows)];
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
                let if_set = load(simd, &self.registers[usize::from(gate.if_set)].0);
                let if_clear = load(simd, &self.registers[usize::from(gate.if_clear)].0);
                let output = &mut self.registers[usize::from(gate.output)].0;
                for i in 0..8 {
                    choose(cells[i], if_set[i], if_clear[i]).store_array(&mut output[i]);
                }
            }
        }
        load(simd, &self.registers[usize::from(self.result)].0)
    }
}

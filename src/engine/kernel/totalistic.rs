//! Rules that count the Moore neighborhood, by bit-sliced adders. Each row's sums serve three rows.

use fearless_simd::{prelude::*, u64x8};

use super::{
    Square, above, below,
    gates::{add, choose, ternary},
};
use crate::life::Counts;

/// The live cells of each 3x3 block, its middle included: `one + 2 * (two + other_two) + 4 * four`.
#[derive(Clone, Copy)]
pub struct Total<S: Simd> {
    one: u64x8<S>,
    two: u64x8<S>,
    other_two: u64x8<S>,
    four: u64x8<S>,
}

impl<S: Simd> Total<S> {
    /// In binary, lowest bit first.
    #[inline(always)]
    pub fn bits(self) -> [u64x8<S>; 4] {
        let carry = self.two & self.other_two;
        [self.one, self.two ^ self.other_two, self.four ^ carry, self.four & carry]
    }
}

pub trait Verdict {
    /// Decides vector `index` of a square.
    fn lives<S: Simd>(&mut self, index: usize, alive: u64x8<S>, total: Total<S>) -> u64x8<S>;
}

/// The next generation of a dealt square.
#[inline(always)]
pub fn next<S: Simd>(rows: &Square<S>, verdict: &mut impl Verdict) -> Square<S> {
    let (mut ones, mut twos) = (*rows, *rows);
    for i in 0..8 {
        (ones[i], twos[i]) = add(rows[i] << 1, rows[i] >> 1, rows[i]);
    }
    let (ones_above, ones_below) = (above(&ones), below(&ones));
    let (twos_above, twos_below) = (above(&twos), below(&twos));
    // Written out, because the compiler would leave a loop this long rolled up, with its sums in memory.
    macro_rules! each_vector {
        ($($i:literal)*) => {[$({
            let (one, two) = add(ones_above[$i], ones[$i], ones_below[$i]);
            let (other_two, four) = add(twos_above[$i], twos[$i], twos_below[$i]);
            verdict.lives($i, rows[$i], Total { one, two, other_two, four })
        }),*]};
    }
    each_vector!(0 1 2 3 4 5 6 7)
}

/// B3/S23: the total is three, or it is four and the cell is alive.
pub struct Life;

impl Verdict for Life {
    #[inline(always)]
    fn lives<S: Simd>(
        &mut self,
        _: usize,
        alive: u64x8<S>,
        Total { one, two, other_two, four }: Total<S>,
    ) -> u64x8<S> {
        // An exhaustive search found these three gates, which equal the formula below.
        if let Some(first) = ternary::<0xbc, S>(two, other_two, four)
            && let Some(second) = ternary::<0xca, S>(one, four, alive)
            && let Some(lives) = ternary::<0x42, S>(one, first, second)
        {
            return lives;
        }
        let (odd_twos, fours) = (two ^ other_two, four ^ (two & other_two));
        (one & odd_twos & !four) | (alive & fours & !(one | odd_twos))
    }
}

/// Any B/S rule: for each total from 0 to 9, the fate of a dead and of a live cell, in every bit of a word.
#[derive(Clone)]
pub struct CountTable {
    fates: [[u64; 2]; 10],
    /// Some total of six or more lives. In most rules none does, which saves a third of the gates.
    has_crowds: bool,
}

impl CountTable {
    pub fn new(Counts { birth, survival }: Counts) -> Self {
        let spread = |set: u16, total: usize| u64::from(set >> total & 1).wrapping_neg();
        let fates = std::array::from_fn(|total| [spread(birth, total), spread(survival << 1, total)]);
        Self { fates, has_crowds: (birth | survival << 1) >> 6 != 0 }
    }

    /// The verdict for totals of `even` and `even + 1`.
    #[inline(always)]
    fn pair<S: Simd>(&self, even: usize, alive: u64x8<S>, one: u64x8<S>) -> u64x8<S> {
        choose(one, self.entry(even + 1, alive), self.entry(even, alive))
    }

    #[inline(always)]
    fn entry<S: Simd>(&self, total: usize, alive: u64x8<S>) -> u64x8<S> {
        let [if_dead, if_alive] = self.fates[total];
        match total {
            0 => u64x8::splat(alive.simd, 0),
            9 => u64x8::splat(alive.simd, if_alive),
            _ => choose(alive, u64x8::splat(alive.simd, if_alive), u64x8::splat(alive.simd, if_dead)),
        }
    }
}

impl Verdict for &CountTable {
    #[inline(always)]
    fn lives<S: Simd>(
        &mut self,
        _: usize,
        alive: u64x8<S>,
        Total { one, two, other_two, four }: Total<S>,
    ) -> u64x8<S> {
        let (from_0, from_2, from_4) =
            (self.pair(0, alive, one), self.pair(2, alive, one), self.pair(4, alive, one));
        if !self.has_crowds {
            return choose(
                four,
                from_4 & !(two | other_two),
                choose(two ^ other_two, from_2, choose(two, from_4, from_0)),
            );
        }
        let (from_6, from_8) = (self.pair(6, alive, one), self.pair(8, alive, one));
        let no_twos = choose(four, from_4, from_0);
        let one_two = choose(four, from_6, from_2);
        let both_twos = choose(four, from_8, from_4);
        choose(two ^ other_two, one_two, choose(two, both_twos, no_twos))
    }
}

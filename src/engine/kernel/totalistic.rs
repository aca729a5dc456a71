//! Computes rules that count the eight neighbors, with bit-sliced adders.
//!
//! Bit slicing keeps each binary digit of a number in a word of its own, so that one logic gate works on that
//! digit for all cells at once. The adders compute each cell's *total*: the live cells in its 3x3 block, the
//! cell itself included. That lets cells share work. The sum along a row serves three rows, and the sum of two
//! rows serves both the block above and the block below.

use fearless_simd::prelude::*;

use super::{
    gates::add,
    interleaved::{RowVector, RuleLogic, above_first, below_last},
};
use crate::life::Counts;

/// The number of live cells among three in a row, as two binary digits.
#[derive(Clone, Copy)]
struct RowSum<V> {
    one: V,
    two: V,
}

/// The total of a 3x3 block, given as whether it is odd and as its half, rounded up. The compiler leaves out
/// the fields that a rule does not use.
#[derive(Clone, Copy)]
pub struct Total<V> {
    pub odd: V,
    /// The binary digits of the half, lowest first.
    pub half: [V; 3],
    /// Set where the total is three or four. This takes fewer gates than deriving it from `half`.
    half_is_two: V,
}

/// A rule that gives a cell's next state from its own state and its total.
pub trait CountRule {
    const MAY_DECAY: bool = true;

    /// The next generation of the vector at `index`, whose cells are now `alive`.
    fn lives<S: Simd, V: RowVector<S>>(&mut self, index: usize, alive: V, total: Total<V>) -> V;
}

#[inline(always)]
fn row_sum<S: Simd, V: RowVector<S>>(cells: V) -> RowSum<V> {
    let (one, two) = add(cells << 1, cells >> 1, cells);
    RowSum { one, two }
}

/// Adds three row sums. After inlining, what depends only on `upper` and `lower` is computed once for both
/// blocks that contain them.
#[inline(always)]
fn total<S: Simd, V: RowVector<S>>(upper: RowSum<V>, lower: RowSum<V>, third: RowSum<V>) -> Total<V> {
    let (one, carry) = (upper.one ^ lower.one, upper.one & lower.one);
    let (two, four) = add(upper.two, lower.two, carry);
    let one_or_two_twos = (upper.two ^ lower.two) | (upper.two ^ two);

    let rounded_up = one | third.one;
    let (low, overflow) = add(rounded_up, third.two, two);
    Total {
        odd: one ^ third.one,
        half: [low, four ^ overflow, four & overflow],
        half_is_two: (one_or_two_twos ^ (rounded_up & third.two)) & !low,
    }
}

#[inline(always)]
pub fn advance<S: Simd, V: RowVector<S>, const N: usize>(rows: &mut [V; N], rule: &mut impl CountRule) {
    let (first, last) = (row_sum(rows[0]), row_sum(rows[N - 1]));
    let beyond = RowSum { one: below_last(first.one), two: below_last(first.two) };
    let mut carried = (RowSum { one: above_first(last.one), two: above_first(last.two) }, first);
    // Unrolled by a macro, because the compiler would not unroll so long a loop, and would keep its sums in
    // memory.
    macro_rules! each_pair {
        ($($i:literal)*) => {$(
            if const { $i < N } {
                let (i, (above, upper)) = ($i % N, carried);
                let (lower, below) = if i + 2 == N { (last, beyond) } else { (row_sum(rows[i + 1]), row_sum(rows[i + 2])) };
                rows[i] = rule.lives(i, rows[i], total(upper, lower, above));
                rows[i + 1] = rule.lives(i + 1, rows[i + 1], total(upper, lower, below));
                carried = (lower, below);
            }
        )*};
    }
    each_pair!(0 2 4 6 8 10 12 14);
    let _ = carried;
}

impl<T: CountRule> RuleLogic for T {
    const MAY_DECAY: bool = T::MAY_DECAY;

    #[inline(always)]
    fn advance<S: Simd, V: RowVector<S>, const N: usize>(&mut self, rows: &mut [V; N]) {
        advance(rows, self);
    }
}

/// B3/S23: the total is three, or it is four and the cell is alive. It takes 17 gates a row in all.
pub struct Life;

impl CountRule for Life {
    const MAY_DECAY: bool = false;

    #[inline(always)]
    fn lives<S: Simd, V: RowVector<S>>(&mut self, _: usize, alive: V, total: Total<V>) -> V {
        total.half_is_two & (total.odd | alive)
    }
}

/// Any B/S rule, with one entry for each half of the total from 1 to 5. An entry is `None` and costs nothing if
/// it never gives a live cell. Most rules need only two or three entries.
#[derive(Clone)]
pub struct CountTable([Option<Terms>; 5]);

/// A function of `alive` and `odd` in algebraic normal form: a cell lives if an odd number of these terms apply
/// to it. Each term is all ones or all zeros.
#[derive(Clone, Copy)]
struct Terms {
    always: u64,
    if_alive: u64,
    if_odd: u64,
    if_both: u64,
}

impl CountTable {
    pub fn new(Counts { birth, survival }: Counts) -> Self {
        let mask = |set: u16, total: usize| u64::from(set >> total & 1).wrapping_neg();
        Self([1, 2, 3, 4, 5].map(|half| {
            let [(even_dead, even_alive), (odd_dead, odd_alive)] =
                [2 * half, 2 * half - 1].map(|total| (mask(birth, total), mask(survival << 1, total)));
            (even_dead | even_alive | odd_dead | odd_alive != 0).then_some(Terms {
                always: even_dead,
                if_alive: even_dead ^ even_alive,
                if_odd: even_dead ^ odd_dead,
                if_both: even_dead ^ even_alive ^ odd_dead ^ odd_alive,
            })
        }))
    }
}

impl CountRule for CountTable {
    #[inline(always)]
    fn lives<S: Simd, V: RowVector<S>>(&mut self, _: usize, alive: V, total: Total<V>) -> V {
        let [one, two, four] = total.half;
        let mut lives = V::splat(alive.token(), 0);
        macro_rules! where_half_is {
            ($($half:literal => $cells:expr),*) => {$(
                if let Some(Terms { always, if_alive, if_odd, if_both }) = self.0[$half - 1] {
                    lives |= $cells & ((alive & if_alive) ^ always ^ (total.odd & ((alive & if_both) ^ if_odd)));
                }
            )*};
        }
        where_half_is!(1 => one & !(two | four), 2 => two & !one, 3 => two & one, 4 => four & !one, 5 => four & one);
        lives
    }
}

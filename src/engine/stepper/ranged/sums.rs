//! Running sums, in the narrowest integers that hold a count. A sum may overflow and wrap around, which is
//! harmless because only differences between sums are used.

use std::{
    num::Wrapping,
    ops::{Add, BitAnd, Mul, Sub},
};

/// The number of cells that are processed together, which the compiler turns into SIMD vectors.
pub const GROUP: usize = 64;

pub trait Sum:
    bytemuck::Pod
    + Default
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
{
    fn of(number: i32) -> Self;
}

macro_rules! sums {
    ($($number:ty)*) => {$(
        impl Sum for Wrapping<$number> {
            #[inline(always)]
            fn of(number: i32) -> Self {
                Self(number as $number)
            }
        }
    )*};
}
sums!(u8 u16 u32);

/// Adds to each number all those that lie a multiple of `distance` before it. The slice must be whole groups,
/// and its first group must be zeros. The last group is only padding, and its sums may be wrong.
#[inline(always)]
pub fn sum_along<T: Sum>(sums: &mut [T], mut distance: usize) {
    // At a distance below `GROUP`, the sums in a group would depend on each other. So each round adds just two
    // or four terms, and multiplies the distance by as much, as in a parallel prefix sum.
    while distance < GROUP {
        let terms = if 4 * distance <= GROUP { 4 } else { 2 };
        for start in (GROUP..sums.len()).step_by(GROUP).rev() {
            match terms {
                4 => add_earlier(sums, start, [distance, 2 * distance, 3 * distance]),
                _ => add_earlier(sums, start, [distance]),
            }
        }
        distance *= terms;
    }
    // At a short distance, the loop below would load what its last two rounds have stored, which stalls the processor's
    // store forwarding. Summing by columns avoids that. At a long distance, it would miss the cache instead.
    if distance < 4 * GROUP {
        return sum_columns(sums, distance);
    }
    for start in (distance.next_multiple_of(GROUP)..sums.len()).step_by(GROUP) {
        add_earlier(sums, start, [distance]);
    }
}

/// Treats the numbers as rows of `width`, and sums them downward, with a group of columns at a time.
#[inline(always)]
fn sum_columns<T: Sum>(sums: &mut [T], width: usize) {
    for x in (0..width).step_by(GROUP) {
        // The last group of a row reaches into the next row, where this mask keeps it from adding anything.
        let (mut above, mut is_in_row) = ([T::default(); GROUP], [T::default(); GROUP]);
        is_in_row[..GROUP.min(width - x)].fill(T::of(-1));
        for start in (x..=sums.len() - GROUP).step_by(width) {
            let group = &mut sums[start..][..GROUP];
            for i in 0..GROUP {
                group[i] = group[i] + above[i];
                above[i] = group[i] & is_in_row[i];
            }
        }
    }
}

/// Adds to each number of the group at `start` the numbers that lie the given distances before it.
#[inline(always)]
fn add_earlier<T: Sum, const N: usize>(sums: &mut [T], start: usize, distances: [usize; N]) {
    let mut totals = [T::default(); GROUP];
    totals.copy_from_slice(&sums[start..][..GROUP]);
    for distance in distances {
        for (total, &earlier) in totals.iter_mut().zip(&sums[start - distance..][..GROUP]) {
            *total = *total + earlier;
        }
    }
    sums[start..][..GROUP].copy_from_slice(&totals);
}

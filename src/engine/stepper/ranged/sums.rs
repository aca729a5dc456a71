//! Running sums, in the narrowest numbers that hold a count. They wrap around, which differences undo.

use std::{
    num::Wrapping,
    ops::{Add, Mul, Sub},
};

/// The cells that are taken at once, in vectors.
pub const GROUP: usize = 64;

pub trait Sum:
    bytemuck::Pod + Default + PartialOrd + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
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

/// Adds to each number all those that are a multiple of `distance` before it. The first group is zeros, and the length
/// is whole groups. The last group is left unspecified.
#[inline(always)]
pub fn sum_along<T: Sum>(sums: &mut [T], mut distance: usize) {
    // Within a group, numbers would wait for each other. Adding each pair once doubles the distance that is left to sum.
    while distance < GROUP {
        for start in (GROUP..sums.len()).step_by(GROUP).rev() {
            add_earlier(sums, start, distance);
        }
        distance *= 2;
    }
    for start in (distance..sums.len() - GROUP).step_by(GROUP) {
        add_earlier(sums, start, distance);
    }
}

#[inline(always)]
fn add_earlier<T: Sum>(sums: &mut [T], start: usize, distance: usize) {
    let mut earlier = [T::default(); GROUP];
    earlier.copy_from_slice(&sums[start - distance..][..GROUP]);
    for (sum, earlier) in sums[start..][..GROUP].iter_mut().zip(earlier) {
        *sum = *sum + earlier;
    }
}

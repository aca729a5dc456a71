//! What the kernel works on.

pub const SIDE: usize = 64;

/// The rows, top to bottom.
#[derive(Clone)]
#[repr(align(64))]
pub struct Square(pub [u64; SIDE]);

impl Square {
    pub const EMPTY: Self = Self([0; SIDE]);
}

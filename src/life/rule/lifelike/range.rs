//! The range of isotropic rules that agree on some cases.

use super::{CENTER, Lifelike, Neighborhood, hensel::letter_of};

/// Equal for the cases that are images of each other.
fn transition(case: u16) -> (u16, u32, Option<char>) {
    (case & CENTER, Neighborhood::Moore.count(case), letter_of(case))
}

impl Lifelike {
    /// Of the isotropic rules that agree with this one on the cases that occur, those with the fewest and the most
    /// live outcomes.
    pub fn range_around(&self, occurs: impl Fn(u16) -> bool) -> [Self; 2] {
        let mut fixed: Vec<_> = (0..512).filter(|&case| occurs(case)).map(transition).collect();
        fixed.sort_unstable();
        [false, true].map(|otherwise| {
            let is_fixed = |case| fixed.binary_search(&transition(case)).is_ok();
            Self::from_fn(
                Neighborhood::Moore,
                |case| if is_fixed(case) { self.lives(case) } else { otherwise },
            )
        })
    }
}

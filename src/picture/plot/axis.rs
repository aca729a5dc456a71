//! One axis of a plot: where a number lies on it, and its round numbers.

use crate::text::grouped;

/// The most intervals between labels.
const INTERVALS: f64 = 6.0;
/// From here on, a label has an exponent.
const LONGEST_IN_FULL: f64 = 1e7;
const LONGEST_WITH_EXPONENT: usize = 9;

#[derive(Clone, Copy)]
pub struct Axis {
    /// Kept whole, since the generations of a plot may be 10^18 and the few after it.
    least: u128,
    greatest: u128,
    is_log: bool,
}

impl Axis {
    /// A logarithmic axis starts at 1 or later.
    pub fn new(least: u128, greatest: u128, is_log: bool) -> Self {
        let least = least.max(is_log.into());
        Self { least, greatest: greatest.max(least + 1), is_log }
    }

    /// From 0 or a power of ten up to a round number.
    pub fn around(least: u128, greatest: u128, is_log: bool) -> Self {
        if is_log {
            let power = |number: u128| 10u128.pow(number.max(1).ilog10());
            return Self::new(power(least), 10 * power(greatest.saturating_sub(1).max(least)), true);
        }
        Self::new(0, greatest.next_multiple_of(round_step(greatest)), false)
    }

    /// From 0 to 1. What lies before the start is at it.
    pub fn share(self, number: u128) -> f64 {
        let measure = |number: u128| {
            let offset = number.saturating_sub(self.least) as f64;
            if self.is_log { (offset / self.least as f64).ln_1p() } else { offset }
        };
        measure(number) / measure(self.greatest)
    }

    /// The shares and the texts of its labels.
    pub fn labels(self) -> impl Iterator<Item = (f64, String)> {
        let (first, last) = (self.least.max(1).ilog10(), self.greatest.ilog10());
        let numbers: Vec<_> = if self.is_log && self.greatest / self.least >= 10 {
            let digits: &[u128] = if last - first < 3 { &[1, 2, 5] } else { &[1] };
            let powers =
                (first..=last).step_by((last - first).div_ceil(8) as usize).map(|power| 10u128.pow(power));
            powers.flat_map(|power| digits.iter().map(move |digit| digit * power)).collect()
        } else {
            let step = round_step(self.greatest - self.least);
            (self.least.div_ceil(step)..=self.greatest / step).map(|steps| steps * step).collect()
        };
        let numbers = numbers.into_iter().filter(move |number| (self.least..=self.greatest).contains(number));
        numbers.map(move |number| (self.share(number), self.label(number)))
    }

    fn label(self, number: u128) -> String {
        let (in_full, short) = (grouped(number), format!("{number:e}"));
        if self.greatest as f64 >= LONGEST_IN_FULL && short.len() < in_full.len().min(LONGEST_WITH_EXPONENT) {
            short
        } else {
            in_full
        }
    }
}

/// 1, 2 or 5 times a power of ten.
fn round_step(length: u128) -> u128 {
    let power = 10u128.pow((length / INTERVALS as u128).max(1).ilog10());
    let fits = |step: &u128| length as f64 / *step as f64 <= INTERVALS;
    [power, 2 * power, 5 * power].into_iter().find(fits).unwrap_or(10 * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(axis: Axis) -> String {
        axis.labels().map(|(_, text)| text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn labels_are_round_numbers() {
        assert_eq!(texts(Axis::new(0, 1103, false)), "0 200 400 600 800 1,000");
        assert_eq!(texts(Axis::around(5, 319, false)), "0 100 200 300 400");
        assert_eq!(texts(Axis::around(0, 0, false)), "0 1");
        assert_eq!(texts(Axis::new(0, 10u128.pow(12), false)), "0 2e11 4e11 6e11 8e11 1e12");
        assert_eq!(texts(Axis::around(5, 100, true)), "1 2 5 10 20 50 100");
        assert_eq!(texts(Axis::new(0, 1000, true)), "1 10 100 1,000");
        assert_eq!(texts(Axis::new(20, 60, true)), "20 30 40 50 60");
    }
}

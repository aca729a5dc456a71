//! `@COLORS`: a state with its red, green and blue on each line, or two colors for a ramp over the live states.

use crate::{format::source::words, life::Colors};

/// As in Golly, other lines and states that the rule lacks are passed over.
pub fn read(lines: &[&str], states: u16) -> Colors {
    let mut colors = vec![None; states.into()];
    for line in lines {
        match words(line).take(6).map_while(|word| word.parse().ok()).collect::<Vec<u8>>()[..] {
            [r1, g1, b1, r2, g2, b2] => {
                for (color, step) in colors[1..].iter_mut().zip(0..) {
                    let between = |(from, to): (u8, u8)| {
                        i32::from(from)
                            + (i32::from(to) - i32::from(from)) * step / (i32::from(states) - 2).max(1)
                    };
                    *color = Some([(r1, r2), (g1, g2), (b1, b2)].map(|ends| between(ends) as u8));
                }
            }
            [state, red, green, blue, ..] if u16::from(state) < states => {
                colors[usize::from(state)] = Some([red, green, blue])
            }
            _ => {}
        }
    }
    colors
}

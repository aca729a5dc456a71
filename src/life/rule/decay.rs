//! How cells die under a rule with more than two states.

/// A cell's next state. Only states 0 and 1 ask whether it `lives`; the others count up, and come around to 0.
pub fn decayed(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 | 1 if lives => 1,
        _ if state == 0 || state == (states - 1) as u8 => 0,
        _ => state + 1,
    }
}

/// The number of states that some digits name.
pub fn number_of_states(digits: &str) -> Result<u16, String> {
    let states = digits.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| "the number of states is from 2 to 256".into())
}

//! Any text is a rule table or is refused. A table runs, and a pattern file carries it whole.
#![no_main]

use std::time::Duration;

use lifecast::{Format, Limits, Pattern, Rule, Simulation};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let limits = Limits::new().with_deadline(Duration::from_millis(300)).with_max_memory_mib(64);
    let Ok(rule) = Rule::from_rule_file(file, &limits) else { return };
    let soup =
        (0..64).map(|index: i64| ((index % 8, index / 8), (index * index % i64::from(rule.states())) as u8));
    let seed = Pattern::from_states(soup).expect("a small pattern");
    let mut run = Simulation::builder(&seed).rule(rule.clone()).start().expect("states of the rule");
    run.advance(3).expect("a short run");
    for format in [Format::Rle, Format::Macrocell] {
        let mut written = Vec::new();
        run.write(format, &mut written).expect("a small file");
        assert!(Pattern::parse(&written).expect("our own file").rule() == Some(&rule));
    }
});

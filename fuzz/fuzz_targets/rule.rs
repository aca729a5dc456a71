//! Any text is a rule or is refused, and a rule's canonical spelling reads back as itself.
#![no_main]

use lifecast::{Format, Request};

libfuzzer_sys::fuzz_target!(|rule: &str| {
    let (mut once, mut twice) = (Vec::new(), Vec::new());
    let request = Request::new().with("cells", "0,0").with("rule", rule).with("generations", 2);
    if request.evolve(Format::Rle, &mut once).is_ok() {
        Request::new().with_body(&*once).evolve(Format::Rle, &mut twice).expect("our own file");
        assert!(twice == once);
    }
});

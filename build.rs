//! Embedded folders are not watched by themselves, so a new file in one would go unnoticed.

fn main() {
    println!("cargo::rerun-if-changed=samples/patterns");
    println!("cargo::rerun-if-changed=editor/src");
}

//! Pattern files. Readers are chosen by content, and take a file as its author meant it or refuse it.

mod about;
pub mod apgcode;
mod decode;
mod detect;
mod life105;
mod life106;
mod macrocell;
mod mcell;
mod plaintext;
mod rle;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod wrapper;

use std::sync::Arc;

use crate::{
    budget::Budget,
    error::{Position, Result},
    life::State,
};
pub use about::{About, Caption};
pub use decode::with_text;
use detect::Kind;
pub use life106::write as write_life106;
pub use macrocell::write as write_macrocell;
pub use plaintext::write as write_plaintext;
pub use rle::write as write_rle;
use source::Source;

/// What a file says, in Golly's coordinates: a bounded grid has (0,0) at its center.
pub struct PatternFile {
    pub cells: Arc<dyn State>,
    pub about: About,
}

pub fn read(text: &str, budget: &Budget) -> Result<PatternFile> {
    let (mut source, mut about) = (Source::new(text, budget), About::default());
    wrapper::unwrap(&mut source, &mut about.warnings);
    let reader = match detect::kind(&mut source, &mut about.warnings)? {
        Kind::Rle => rle::read,
        Kind::Plaintext => plaintext::read,
        Kind::Table => table::read,
        Kind::Life105 => life105::read,
        Kind::Macrocell => macrocell::read,
        Kind::MCell => mcell::read,
        Kind::Apgcode => apgcode::read,
    };
    Ok(PatternFile { cells: reader(&source, &mut about)?, about })
}

/// Reads what is known to be RLE with nothing around it.
pub fn read_rle(text: &str, budget: &Budget) -> Result<PatternFile> {
    let mut about = About::default();
    Ok(PatternFile { cells: rle::read(&Source::new(text, budget), &mut about)?, about })
}

/// The JSON object that a text is, or has in a block of code, and where it starts.
pub fn json_object<'a>(text: &'a str, budget: &'a Budget) -> Option<(&'a str, Position)> {
    let mut source = Source::new(text, budget);
    wrapper::unwrap(&mut source, &mut Vec::new());
    source.body.starts_with('{').then(|| (source.body, source.position(source.body)))
}

/// Whether a text of one line may be several rows that have lost their line ends.
pub fn needs_line_ends(text: &str, budget: &Budget) -> bool {
    detect::kind(&mut Source::new(text, budget), &mut Vec::new())
        .is_ok_and(|kind| !matches!(kind, Kind::Rle | Kind::Apgcode))
}

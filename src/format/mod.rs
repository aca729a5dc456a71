//! Pattern files. Readers are chosen by content, and take a file as its author meant it or refuse it.

pub mod apgcode;
mod decode;
mod detect;
mod life105;
mod macrocell;
mod mcell;
mod plaintext;
mod rle;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod wrapper;

use crate::life::{Budget, Figure, Position, Rect, Result, Rule, RuleSpec, World};
pub use decode::{Text, body_too_large};
use detect::Kind;
pub use macrocell::write as write_macrocell;
pub use plaintext::write as write_plaintext;
pub use rle::write as write_rle;
use source::Source;
pub use table::write as write_life106;

/// What a file says, in Golly's coordinates: a bounded grid has (0,0) at its center.
pub struct PatternFile {
    pub figure: Figure,
    pub about: About,
}

/// What a file says besides its cells.
#[derive(Default)]
pub struct About {
    /// The rectangle that the file describes, blank margins included.
    pub frame: Option<Rect>,
    pub rule: Option<Rule>,
    pub world: Option<World>,
    has_marks: bool,
    pub generation: u64,
    pub warnings: Vec<String>,
}

impl About {
    fn set_rule(&mut self, spec: RuleSpec) {
        self.rule = Some(spec.rule);
        self.world = spec.world;
        self.has_marks = spec.has_marks;
    }
}

/// What a writer records besides the cells, which it takes in our coordinates.
#[derive(Clone, Copy)]
pub struct Caption {
    pub rule: Rule,
    pub world: World,
    pub generation: u64,
}

impl Caption {
    fn rule_spec(&self) -> RuleSpec {
        RuleSpec { rule: self.rule, world: Some(self.world), has_marks: false }
    }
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
    Ok(PatternFile { figure: reader(&source, &mut about)?, about })
}

/// Reads what is known to be RLE with nothing around it.
pub fn read_rle(text: &str, budget: &Budget) -> Result<PatternFile> {
    let mut about = About::default();
    Ok(PatternFile { figure: rle::read(&Source::new(text, budget), &mut about)?, about })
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

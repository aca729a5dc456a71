//! What to tell someone who named a parameter that does not exist.

use crate::text::nearest;

/// What other programs call our parameters, in lower case and without underscores.
const SYNONYMS: [(&str, &[&str]); 15] = [
    ("grid", &["board", "matrix", "world", "field", "universe", "state", "initialstate", "data"]),
    ("cells", &["livecells", "alivecells", "alive", "live", "points", "coordinates", "coords", "positions"]),
    (
        "generations",
        &["steps", "ticks", "turns", "rounds", "frames", "n", "t", "gen", "gens", "count", "epochs"],
    ),
    ("pattern", &["rle", "text", "file", "apgcode", "code"]),
    ("random_seed", &["seed", "rng"]),
    ("soup", &["random"]),
    ("density", &["probability", "p", "fill"]),
    ("width", &["w", "cols", "columns"]),
    ("height", &["h", "rows"]),
    ("topology", &["wrap", "torus", "toroidal", "boundary", "edges"]),
    ("rule", &["rulestring"]),
    ("cell_size", &["scale", "zoom", "pixels"]),
    ("delay_ms", &["fps", "speed", "duration", "interval"]),
    ("live_color", &["color", "colour", "foreground"]),
    ("dead_color", &["bg", "backgroundcolor"]),
];

pub fn hint_for<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let letters: String =
        typed.chars().filter(char::is_ascii_alphanumeric).take(64).collect::<String>().to_ascii_lowercase();
    if ["format", "output", "type", "ext"].contains(&&*letters) {
        return "a suffix picks the format, as in `evolve.gif` or `out.rle`".into();
    }
    let bare = ["num", "max"].iter().find_map(|prefix| letters.strip_prefix(prefix)).unwrap_or(&letters);
    let synonym = SYNONYMS.iter().find(|(_, others)| others.contains(&bare)).map(|(name, _)| *name);
    format!("did you mean `{}`?", synonym.unwrap_or_else(|| nearest(typed, known)))
}

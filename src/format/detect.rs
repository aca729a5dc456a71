//! Tells a file's format from its first lines.

use super::{
    apgcode, life105, plaintext,
    rle::is_header,
    source::{Source, after, is_comment},
    table,
};
use crate::{
    error::{Code, Error, Result},
    text::is_blank,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Rle,
    Plaintext,
    /// A 0/1 matrix or a list of coordinates.
    Table,
    Life105,
    Macrocell,
    MCell,
    Apgcode,
}

/// How much text may stand above a pattern.
pub const MOST_TITLE_LINES: usize = 100;

const FORMATS: &str = "expected RLE, plaintext, a 0/1 matrix, a list of coordinates, Life 1.05 or 1.06, macrocell, MCell or an apgcode";

/// A line that neither shows nor announces a pattern.
pub fn is_remark(line: &str) -> bool {
    is_comment(line) && kind_of_header(line).is_none()
}

/// The format that a line announces.
fn kind_of_header(line: &str) -> Option<Kind> {
    let version = after(line, "#Life").map(|rest| rest.trim_start_matches(is_blank));
    match version {
        Some(version) if version.starts_with("1.05") => Some(Kind::Life105),
        Some(version) if version.starts_with("1.06") => Some(Kind::Table),
        _ if after(line, "#MCell").is_some() => Some(Kind::MCell),
        _ if after(line, "[M2]").is_some() => Some(Kind::Macrocell),
        _ if is_header(line) => Some(Kind::Rle),
        _ => table::is_header(line).then_some(Kind::Table),
    }
}

/// The format that a line announces or looks like. Its start is enough to tell.
pub fn kind_of_line(line: &str) -> Option<Kind> {
    let line = &line[..line.floor_char_boundary(4096)];
    let is_run = |character: char| "0123456789boxyz$.ABCDEF".contains(character) || is_blank(character);
    let runs = line.split('!').next().unwrap_or(line);
    match kind_of_header(line) {
        Some(kind) => Some(kind),
        None if apgcode::is_apgcode(line) => Some(Kind::Apgcode),
        None if table::is_row(line) => Some(Kind::Table),
        None if plaintext::is_row(line) => Some(Kind::Plaintext),
        // Some words are spelled in RLE's letters, so it takes more than letters.
        None if runs.chars().all(is_run) && (line.len() > 20 || !line.chars().all(char::is_alphabetic)) => {
            Some(Kind::Rle)
        }
        None => None,
    }
}

/// Also moves the source's start past any title.
pub fn kind(source: &mut Source, warnings: &mut Vec<String>) -> Result<Kind> {
    let (mut titles, mut pacer) = (Vec::new(), source.budget.pacer());
    let (mut start, mut has_blocks, mut has_hash_rows) = (source.body, false, false);
    let mut found = None;
    for line in source.lines().filter(|line| !table::is_empty_row(line)) {
        pacer.step()?;
        if is_remark(line) {
            has_blocks |= life105::starts_block(line);
            has_hash_rows |= plaintext::is_row(line);
            continue;
        }
        refuse_programs(source, line)?;
        found = kind_of_line(line).map(|kind| (kind, line));
        if found.is_some() || titles.len() == MOST_TITLE_LINES {
            break;
        }
        titles.push(line);
        start = source.from(&line[line.len()..]);
    }

    // Only a header makes it certain that the text above it is not a damaged part of the pattern.
    let is_announced = found.is_some_and(|(_, line)| kind_of_header(line).is_some());
    if let Some(damaged) = titles.iter().find(|title| !is_announced && !is_prose(title)) {
        source.body = if titles[0] == *damaged { source.body } else { source.from(damaged) };
        return Ok(likeliest(damaged));
    }
    if let Some(title) = titles.iter().find(|title| !is_announced && title.contains(char::is_numeric)) {
        warnings.push(format!("line {} was taken for a title and ignored", source.position(title).line));
    }
    let kind = match (found, titles.first()) {
        (Some((Kind::Plaintext, _)), _) if has_blocks => Kind::Life105,
        // RLE with one row to a line can start like plaintext.
        (Some((Kind::Plaintext, line)), _)
            if line.len() > 1 && !line.contains('.') && plaintext::has_runs(source.from(line)) =>
        {
            Kind::Rle
        }
        (Some((kind, _)), _) => kind,
        (None, None) if has_hash_rows => Kind::Plaintext,
        (None, None) => {
            return Err(
                source.error(source.body, format!("the file is empty or has only comments; {FORMATS}"))
            );
        }
        (None, Some(title)) => return Err(source.error(title, format!("this is no pattern; {FORMATS}"))),
    };
    source.body = start;
    Ok(kind)
}

/// Whether a line has several letters that stand for no cell.
fn is_prose(line: &str) -> bool {
    let foreign =
        line.chars().filter(|&character| character.is_alphabetic() && !"boxyzAOX".contains(character));
    !line.contains('$') && !table::has_numbers(line) && foreign.take(3).count() == 3
}

/// The reader that can best say what is wrong with a line.
fn likeliest(line: &str) -> Kind {
    if line.contains(['$', '!', 'b']) {
        Kind::Rle
    } else if line.contains(char::is_numeric) {
        Kind::Table
    } else {
        Kind::Plaintext
    }
}

fn refuse_programs(source: &Source, line: &str) -> Result<()> {
    let starts = |beginnings: &[&str]| beginnings.iter().any(|beginning| line.starts_with(beginning));
    let kind = if starts(&["@RULE", "@TABLE", "@TREE", "n_states", "num_states"]) {
        "a rule table"
    } else if starts(&["import golly", "from glife", "from golly", "use strict"])
        || starts(&["local "]) && line.contains('=')
    {
        "a script"
    } else {
        return Ok(());
    };
    let detail = format!("the file is {kind}, which is not supported; save the pattern as RLE and send that");
    Err(Error::new(Code::UnsupportedFormat, detail).at(source.position(line)))
}

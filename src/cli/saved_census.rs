//! The file `OUT.partial`, which holds the work so far of `lifecast census -o OUT`.
//!
//! Its first line says which search it belongs to. For JSON and CSV, the second line is the census so far, and the
//! whole file is replaced at each save. For NDJSON, the lines of the soups follow, and new ones are appended.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::atomic_file::AtomicFile;
use crate::{
    answer::{Census, CensusSettings, Format, SeedRange, write_json_line},
    error::{Code, Error, Result},
    request::{Numbers, Soups},
};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    settings: CensusSettings,
    /// All soups of the search, and not only those that are done.
    range: SeedRange,
    /// For NDJSON, the `numbers` that the lines are written with.
    #[serde(skip_serializing_if = "Option::is_none")]
    lines: Option<String>,
}

/// Reads a census from JSON, or the census so far from the text of an `OUT.partial`.
pub fn parse_whole_or_saved(text: &str) -> Result<Census> {
    let saved = text
        .split_once('\n')
        .and_then(|(first, rest)| Some((serde_json::from_str::<Header>(first).ok()?, rest)));
    match saved {
        Some((Header { version: VERSION, lines: None, .. }, rest)) if !rest.is_empty() => Census::parse(rest),
        Some(_) => Err(Error::new(
            Code::InvalidJson,
            "it is saved progress that holds no census: it is empty, of NDJSON, or from a later release",
        )),
        None => Census::parse(text),
    }
}

pub struct SavedCensus {
    pub path: PathBuf,
    header: Header,
}

impl SavedCensus {
    /// Creates the file if there is none. Fails if there is one that belongs to another search.
    pub fn open(out: &Path, soups: &Soups, format: Format) -> Result<Self> {
        let range = SeedRange { random_seed: soups.first_random_seed, runs: soups.runs };
        let lines = (format == Format::Ndjson).then(|| <&str>::from(soups.first.listing.numbers).into());
        let header = Header { version: VERSION, settings: CensusSettings::of(soups), range, lines };
        let saved = Self { path: out.with_added_extension("partial"), header };
        if saved.path.try_exists()? { saved.body().map(drop) } else { saved.replace(None) }?;
        Ok(saved)
    }

    fn refusal(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(Code::ConflictingParameters, format!("cannot go on from {:?}: {cause}", self.path))
            .with_hint("run the command that saved it, choose another OUT, or delete that file")
    }

    /// Checks the file's header, and returns a reader of what follows it.
    fn body(&self) -> Result<BufReader<File>> {
        /// A longer first line is no header.
        const MAX_HEADER_BYTES: u64 = 1 << 20;
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let (mut file, mut line) = (BufReader::new(File::open(&self.path)?), Vec::new());
        file.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
        if serde_json::from_slice(&line).is_ok_and(|Versioned { version }| version > VERSION) {
            return Err(self.refusal("a later release of lifecast has written it"));
        }
        let Header { settings, range, lines, .. } = serde_json::from_slice(&line)
            .map_err(|_| self.refusal("it is not the saved progress of a census"))?;
        match settings.difference(&self.header.settings) {
            Some(difference) => Err(self.refusal(format!("its {difference}"))),
            None if range != self.header.range => Err(self
                .refusal(format!("it is for {} runs from `random_seed` {}", range.runs, range.random_seed))),
            None if lines != self.header.lines => Err(self.refusal("it is for another format")),
            None => Ok(file),
        }
    }

    /// The census that was saved last, if any.
    pub fn census(&self) -> Result<Option<Census>> {
        let text = io::read_to_string(self.body()?)?;
        let census = (!text.is_empty())
            .then(|| Census::parse(&text))
            .transpose()
            .map_err(|error| self.refusal(error))?;
        let SeedRange { random_seed, runs } = self.header.range;
        let is_start_of_search = |census: &Census| match census.ranges[..] {
            [] => true,
            [range] => range.random_seed == random_seed && range.runs <= runs,
            _ => false,
        };
        if census.as_ref().is_none_or(is_start_of_search) {
            Ok(census)
        } else {
            Err(self.refusal("it has other soups"))
        }
    }

    pub fn replace(&self, census: Option<&Census>) -> Result<()> {
        let mut bytes = Vec::new();
        write_json_line(&self.header, Numbers::Number, &mut bytes)?;
        census.map_or(Ok(()), |census| write_json_line(census, Numbers::Number, &mut bytes))?;
        let replace = || {
            let file = AtomicFile::new(&self.path)?;
            file.writer()?.write_all(&bytes)?;
            // Without this, a power failure could leave an empty file under the name of the good one.
            file.writer()?.sync_data()?;
            file.commit()
        };
        replace().map_err(|error| Error::new(Code::Io, format!("cannot write {:?}: {error}", self.path)))
    }

    /// Returns the number of whole lines of soups, and the file to append to. A line that was cut off is removed.
    pub fn append_lines(&self) -> Result<(u64, File)> {
        let (mut body, mut line, mut count) = (self.body()?, Vec::new(), 0);
        let mut end = body.stream_position()?;
        while body.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"}\n") && !line.contains(&0) {
            (count, end) = (count + 1, end + line.len() as u64);
            line.clear();
        }
        let mut file = File::options().write(true).open(&self.path)?;
        file.set_len(end)?;
        file.seek(SeekFrom::End(0))?;
        Ok((count, file))
    }

    pub fn copy_lines(&self, out: &mut impl Write) -> Result<()> {
        Ok(io::copy(&mut self.body()?, out).map(drop)?)
    }

    pub fn remove(&self) -> Result<()> {
        Ok(fs::remove_file(&self.path)?)
    }
}

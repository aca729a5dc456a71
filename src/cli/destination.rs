//! Where the command line writes. A file appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use super::progress::Progress;
use crate::{
    answer::{Format, Head, Sink},
    error::{Code, Error, Result},
};

pub struct Destination<'a> {
    out: Box<dyn Write>,
    /// A temporary file, and the one it will replace.
    replacement: Option<(TempPath, PathBuf)>,
    is_terminal: bool,
    warnings: Vec<String>,
    progress: &'a Progress,
}

impl<'a> Destination<'a> {
    pub fn open(path: Option<&Path>, format: Format, progress: &'a Progress) -> Result<Self> {
        let is_terminal = path.is_none() && io::stdout().is_terminal();
        if is_terminal && format.is_binary() {
            let detail = format!(
                "a {0} would garble the terminal; write it to a file with -o out.{0}",
                format.suffix()
            );
            return Err(Error::new(Code::InvalidParameter, detail));
        }
        let mut destination = Self {
            out: Box::new(io::stdout()),
            replacement: None,
            is_terminal,
            warnings: Vec::new(),
            progress,
        };
        if let Some(path) = path {
            destination.open_file(path).map_err(|error| cannot_write(path, &error))?;
        }
        Ok(destination)
    }

    fn open_file(&mut self, path: &Path) -> io::Result<()> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            // A device or a pipe cannot be replaced.
            self.out = Box::new(File::create(path)?);
            return Ok(());
        }
        self.progress.catch_interrupts()?;
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".lifecast-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        (self.out, self.replacement) = (Box::new(file), Some((temporary, target)));
        Ok(())
    }

    pub fn commit(mut self) -> Result<()> {
        self.progress.hide();
        self.out.flush()?;
        drop(self.out);
        if let Some((temporary, target)) = self.replacement {
            temporary.persist(&target).map_err(|failure| cannot_write(&target, &failure.error))?;
        }
        self.warnings.iter().try_for_each(|warning| Ok(writeln!(io::stderr(), "warning: {warning}")?))
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(Code::Io, format!("cannot write {path:?}: {error}"))
}

impl Sink for Destination<'_> {
    fn begin(&mut self, head: Head) {
        self.warnings = head.warnings;
        if self.is_terminal {
            self.progress.hide();
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        Ok(self.out.write_all(bytes)?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

//! Subcommands, the flags that are no parameters, and exit statuses.

use std::fs::{self, File};

use super::recording::{FOLDER, cases};
use crate::harness::program;

#[test]
fn commands_write_the_same_and_exit_alike() {
    for case in cases("commands.jsonl", 49) {
        let folder = tempfile::tempdir().unwrap();
        let (input, mut written) = (folder.path().join("input"), None);
        fs::write(&input, case.body().unwrap_or_default()).unwrap();
        let mut command = program();
        command.current_dir(FOLDER).envs(case.pairs("variables")).stdin(File::open(input).unwrap());
        for word in case.text("command").unwrap().split(' ') {
            match word.starts_with("OUT.") {
                true => command.arg(written.insert(folder.path().join(word))),
                false => command.arg(word),
            };
        }
        let output = command.output().unwrap();
        let (place, stderr) = (&case.place, String::from_utf8_lossy(&output.stderr));
        assert_eq!(case.recorded["status"], output.status.code().unwrap(), "{place}: {stderr}");
        assert!(output.status.success() || !stderr.is_empty(), "{place}: it failed without a word");
        case.check(&written.map_or(output.stdout, |path| fs::read(path).unwrap()));
    }
}

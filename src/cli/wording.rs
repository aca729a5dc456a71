//! What the command line's messages add to an error.

use crate::error::{Code, Error, Limit};

/// Adds the names of the flags and commands that help.
pub fn worded(error: Error) -> String {
    match error.code() {
        Code::UnknownName => format!("{error} `lifecast patterns` lists all names"),
        _ if error.to_string().ends_with("`rule_file`") => format!("{error}, or its folder as --rules-dir"),
        _ => error.naming_limit(|limit| (limit == Limit::Memory).then_some("--max-memory-mib")).to_string(),
    }
}

//! What the server's messages add to an error: the names of its flags and routes.

use crate::{
    error::{Code, Error, Limit},
    text::excerpt,
};

pub const LINE_ENDS_HINT: &str =
    "the body has no line ends: `curl -d @file` strips them, so use `--data-binary @file`";

pub fn detail(error: &Error) -> String {
    let error = error.clone().naming_limit(|limit| Some(flag(limit)));
    match error.code() {
        Code::UnknownName => format!("{error} /v1/patterns lists all names"),
        _ => error.to_string(),
    }
}

fn flag(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "--max-seconds",
        Limit::Memory => "--max-memory-mib",
        Limit::SharedMemory => "--max-total-memory-mib",
        Limit::Body => "--max-body-mib",
        Limit::Cells => "--max-cells",
        Limit::Frames => "--max-frames",
        Limit::ImageSide => "--max-image-side",
        Limit::Output => "--max-output-mib",
    }
}

pub fn unknown_route(path: &str) -> Error {
    Error::new(Code::UnknownRoute, format!("there is nothing at {}; /docs/ lists the routes", excerpt(path)))
}

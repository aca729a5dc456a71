//! The messages of the editor's socket. docs/editor.md describes them.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::frame::View;
use crate::{
    job::options::{Input, Value},
    life::{Budget, Code, Error, Result},
};

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Load,
    Configure,
    Edit,
    Step,
    Goto,
    Reset,
    Undo,
    Redo,
    Export,
    View,
    /// It means something only while another command runs.
    Stop,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command<'a> {
    #[serde(rename = "do")]
    pub action: Action,
    pub view: Option<View>,
    /// Parameters in the vocabulary of the routes.
    #[serde(borrow)]
    pub request: Option<&'a RawValue>,
    pub generations: Option<&'a RawValue>,
    pub generation: Option<&'a RawValue>,
    pub clear: Option<&'a RawValue>,
    pub erase: Option<&'a RawValue>,
    pub draw: Option<&'a RawValue>,
    /// This edit continues the last one, and is undone with it.
    #[serde(default)]
    pub merge: bool,
    pub format: Option<&'a str>,
}

impl<'a> Command<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        serde_json::from_str(text).map_err(|error| {
            Error::new(Code::InvalidJson, format!("this is no command: {:.200}", error.to_string()))
        })
    }
}

pub fn member<T: Value>(name: &str, json: Option<&RawValue>, budget: &Budget) -> Result<Option<T>> {
    json.map(|json| T::read(Input::Json(json.get()), budget).map_err(|error| error.about(name))).transpose()
}

/// Numbers that may pass 2^53 are strings.
#[derive(Default, Serialize)]
pub struct Status {
    pub generation: String,
    pub seed_generation: String,
    pub population: String,
    pub bounds: Option<[String; 4]>,
    pub rule: String,
    pub topology: &'static str,
    pub size: Option<[String; 2]>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub warnings: Vec<String>,
    /// What the payload shows, if it is a frame.
    pub frame: Option<View>,
}

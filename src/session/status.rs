//! What every reply says about the session.

use serde::Serialize;

use super::frame::View;
use crate::life::Topology;

/// Numbers that may pass 2^53 are strings.
#[derive(Serialize)]
pub struct Status {
    pub generation: String,
    pub seed_generation: String,
    pub population: String,
    pub bounds: Option<[String; 4]>,
    pub rule: String,
    pub topology: Topology,
    pub size: Option<[String; 2]>,
    pub can_undo: bool,
    pub can_redo: bool,
    pub warnings: Vec<String>,
    /// What the payload shows, if it is a frame.
    pub frame: Option<View>,
}

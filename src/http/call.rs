//! The parts of a request that handlers look at.

use warp::http::{HeaderMap, Method};

use super::body::Chunks;

pub struct Call {
    pub method: Method,
    pub headers: HeaderMap,
    pub query: String,
    pub body: Chunks,
}

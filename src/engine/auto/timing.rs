//! What is known about the cost of the run so far and to come. Times are in seconds.

/// The share of the time ahead that may be lost on trying HashLife.
pub const SHARE_OF_FUTURE: f64 = 0.04;
/// A shorter trial would go on starting up.
pub const SHORTEST_TRIAL: f64 = 1e-3;
/// About what it takes to move one live cell to another engine.
pub const HANDOVER_PER_CELL: f64 = 20e-9;

#[derive(Default)]
pub struct Timing {
    pub generations_ahead: u64,
    /// The generations of tiles that take as long as the shortest step of HashLife through chaos.
    pub shortest_step: f64,
    /// All the time, and the part by which HashLife fell behind a direct engine.
    pub spent: f64,
    pub lost: f64,
    /// HashLife's latest turn.
    pub hashed_generations: u64,
    pub hashed_seconds: f64,
}

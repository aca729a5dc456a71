//! The limits that a user of the library sets.

use std::time::Duration;

use super::{Budget, memory::MIB, threads::cores};

/// What the library may spend. By default that is any time, 1,024 MiB of memory and all cores.
///
/// Work that passes a limit fails with [`Code::TimeLimit`](crate::Code::TimeLimit) or
/// [`Code::MemoryLimit`](crate::Code::MemoryLimit).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) deadline: Option<Duration>,
    memory_mib: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { deadline: None, memory_mib: 1024 }
    }
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops any one call that takes longer than this.
    #[must_use]
    pub fn with_deadline(self, deadline: Duration) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Sets the most memory that the work may hold at one time.
    #[must_use]
    pub fn with_max_memory_mib(self, memory_mib: usize) -> Self {
        Self { memory_mib, ..self }
    }

    /// A budget whose clock is running.
    pub(crate) fn budget(&self) -> Budget {
        let budget = Budget::alone(self.memory_mib.saturating_mul(MIB), cores());
        budget.start_clock(self.deadline);
        budget
    }
}

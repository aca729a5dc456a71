//! How much memory the program may take, and keeping its size close to what is reserved.

use std::path::Path;

use super::cgroup;
use crate::budget::MIB;

/// For a machine that does not tell, as without `/proc`.
const ASSUMED_MEMORY: u64 = 2 << 30;

/// glibc learns to keep ever larger freed blocks, in each of its arenas. Under overload that made the server
/// half as large again as its reservations. With fixed thresholds, large blocks go straight back to the system.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the allocator has no safe interface")]
pub fn return_large_blocks() {
    // SAFETY: `mallopt` takes two integers by value and only changes the allocator's settings, under its lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 320 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 1 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_large_blocks() {}

/// Half the memory of the machine, or of the container if that has less.
pub fn half_the_memory() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let bytes =
        machine.into_iter().chain(cgroup::memory_limit(Path::new("/"))).min().unwrap_or(ASSUMED_MEMORY);
    // With 32 bits, the address space may be the smaller.
    usize::try_from(bytes).unwrap_or(usize::MAX) / 2
}

pub fn mebibytes(count: u32) -> usize {
    (count as usize).saturating_mul(MIB)
}

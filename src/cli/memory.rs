//! Keeps the process's size close to what requests have reserved.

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

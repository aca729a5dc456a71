//! Asks for memory ahead of its use, so that several cache misses are under way at once.

#[inline(always)]
pub fn prefetch<T: Copy>(word: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn instruction(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        return instruction(sse2, std::ptr::from_ref(word).cast());
    }
    std::hint::black_box(*word);
}

//! Logic gates on 512 cells at once. AVX-512 computes any function of three inputs in one instruction.

use fearless_simd::{prelude::*, u64x8};

/// The function whose truth table is `TABLE`, indexed by the bits `abc`, if it is one instruction here.
#[inline(always)]
pub fn ternary<const TABLE: i32, S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> Option<u64x8<S>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn instruction<const TABLE: i32>(
                avx512: Avx512,
                a: [u64; 8],
                b: [u64; 8],
                c: [u64; 8],
            ) -> [u64; 8] {
                let load = |words| u64x8::load_array(avx512, words).into();
                let result = std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(load(a), load(b), load(c));
                u64x8::simd_from(avx512, result).to_array()
            }
        );
        let result = instruction::<TABLE>(avx512, a.to_array(), b.to_array(), c.to_array());
        return Some(u64x8::load_array(a.simd, result));
    }
    let _ = (a, b, c);
    None
}

/// The sum of three bits, as its ones and its twos.
#[inline(always)]
pub fn add<S: Simd>(a: u64x8<S>, b: u64x8<S>, c: u64x8<S>) -> (u64x8<S>, u64x8<S>) {
    match (ternary::<0x96, S>(a, b, c), ternary::<0xe8, S>(a, b, c)) {
        (Some(ones), Some(twos)) => (ones, twos),
        _ => (a ^ b ^ c, (a & b) | ((a ^ b) & c)),
    }
}

#[inline(always)]
pub fn choose<S: Simd>(condition: u64x8<S>, if_set: u64x8<S>, if_clear: u64x8<S>) -> u64x8<S> {
    match ternary::<0xca, S>(condition, if_set, if_clear) {
        Some(chosen) => chosen,
        None => if_clear ^ (condition & (if_set ^ if_clear)),
    }
}

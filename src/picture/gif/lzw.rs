//! GIF's LZW compression, fed by runs of one ink and costing nothing for their length.
//!
//! The dictionary is a trie. A path in it that repeats one ink is kept as a chain of adjacent places. A run
//! then takes one lookup, for its chain, and jumps along it, where a usual encoder looks up each pixel.

const CODES: usize = 4096;
const WIDEST_CODE: u32 = 12;
/// How many codes of a full dictionary are judged together.
const TRIAL_CODES: u64 = 256;
/// Below this share of the pixels that a code held while it filled, a new dictionary soon does better.
const WORTH_KEEPING_PERCENT: u64 = 70;
/// stb_image counts on past a full dictionary, and gives up at 8,192 codes. This stays a trial below that.
const MOST_TRIALS: u64 = CODES as u64 / TRIAL_CODES - 1;

#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub ink: u8,
    pub length: u16,
}

/// A stretch of places, with room up to the next power of two.
#[derive(Clone, Copy, Default)]
struct Chain {
    start: u16,
    length: u16,
}

/// The string matched so far.
#[derive(Clone, Copy)]
struct Match {
    ink: u8,
    /// The branch that leads to its last run, that branch's chain, and how far along it is.
    branch: usize,
    chain: Chain,
    depth: usize,
}

impl Match {
    #[inline(always)]
    fn place(&self) -> usize {
        usize::from(self.chain.start) + self.depth - 1
    }
}

pub struct Lzw {
    ink_bits: u32,
    /// The code at each place. Place 0 is the empty string.
    codes: Vec<u16>,
    /// For a place and an ink that differs from its last, the chain that goes on from there, if it has a length.
    branches: Vec<Chain>,
    next_code: u16,
    matched: Match,
    width: u32,
    tally: Tally,
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

/// Counts of pixels, which tell how well the dictionary does once it is full.
#[derive(Default)]
struct Tally {
    since_clear: u64,
    while_filling: u64,
    before_trial: u64,
    codes_since_full: u64,
}

impl Lzw {
    pub fn new(inks: u8, first_ink: u8) -> Self {
        let ink_bits = u16::from(inks).next_power_of_two().ilog2().max(2);
        let mut lzw = Self {
            ink_bits,
            codes: Vec::with_capacity(3 * CODES),
            branches: Vec::with_capacity(12 * CODES),
            next_code: 0,
            matched: Match { ink: 0, branch: 0, chain: Chain::default(), depth: 0 },
            width: ink_bits + 1,
            tally: Tally::default(),
            bytes: vec![ink_bits as u8],
            pending: 0,
            pending_bits: 0,
        };
        lzw.clear();
        lzw.matched = lzw.follow(0, first_ink);
        lzw
    }

    /// The most memory that the dictionary takes.
    pub fn bytes_for(inks: u8) -> usize {
        4 * CODES * (size_of::<u16>() + size_of::<Chain>() * usize::from(inks).next_power_of_two().max(4))
    }

    pub fn add_runs(&mut self, runs: &[Run]) {
        self.matched = runs.iter().fold(self.matched, |matched, &run| self.add(matched, run));
    }

    #[inline(always)]
    fn add(&mut self, mut matched: Match, Run { ink, length }: Run) -> Match {
        self.tally.since_clear += u64::from(length);
        if ink != matched.ink {
            let place = matched.place();
            matched = self.follow(place, ink);
            if matched.chain.length == 0 {
                if let Some(new_code) = self.emit(self.codes[place]) {
                    self.start_chain(matched.branch, new_code);
                }
                matched = self.follow(0, ink);
            }
        }
        matched.depth += usize::from(length);
        while matched.depth > matched.chain.length.into() {
            let Match { branch, chain, depth, .. } = matched;
            if let Some(new_code) = self.emit(self.codes[usize::from(chain.start + chain.length) - 1]) {
                self.lengthen_chain(branch, new_code);
            }
            matched = Match { depth: depth - usize::from(chain.length), ..self.follow(0, ink) };
        }
        matched
    }

    #[inline(always)]
    fn follow(&self, place: usize, ink: u8) -> Match {
        let branch = place << self.ink_bits | usize::from(ink);
        Match { ink, branch, chain: self.branches[branch], depth: 0 }
    }

    /// The size of the smallest code, and then the codes.
    pub fn finish(mut self) -> Vec<u8> {
        self.emit(self.codes[self.matched.place()]);
        self.put(self.clear_code() + 1);
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }

    #[inline(always)]
    fn start_chain(&mut self, branch: usize, code: u16) {
        self.branches[branch] = Chain { start: self.codes.len() as u16, length: 1 };
        self.codes.push(code);
        self.cover_new_places();
    }

    /// A chain that has no room left moves to the end.
    fn lengthen_chain(&mut self, branch: usize, code: u16) {
        let Chain { mut start, length } = self.branches[branch];
        if length.is_power_of_two() {
            let old = usize::from(start)..usize::from(start + length);
            start = self.codes.len() as u16;
            self.codes.extend_from_within(old.clone());
            self.codes.resize(self.codes.len() + old.len(), 0);
            self.cover_new_places();
            let bits = self.ink_bits;
            self.branches.copy_within(old.start << bits..old.end << bits, usize::from(start) << bits);
        }
        self.codes[usize::from(start + length)] = code;
        self.branches[branch] = Chain { start, length: length + 1 };
    }

    #[inline(always)]
    fn cover_new_places(&mut self) {
        const PLACES_AT_ONCE: usize = 256;
        if self.branches.len() < self.codes.len() << self.ink_bits {
            self.branches.resize((self.codes.len() + PLACES_AT_ONCE) << self.ink_bits, Chain::default());
        }
    }

    /// Writes a code, and returns the next free one unless the dictionary is full.
    #[inline(always)]
    fn emit(&mut self, code: u16) -> Option<u16> {
        self.put(code);
        let next = usize::from(self.next_code);
        if next == CODES {
            self.judge_full_dictionary();
            return None;
        }
        self.width += u32::from(next == 1 << self.width && self.width < WIDEST_CODE);
        self.next_code += 1;
        Some(next as u16)
    }

    /// A full dictionary is kept until it does clearly worse than it did while it filled, or decoders need it gone.
    fn judge_full_dictionary(&mut self) {
        let tally = &mut self.tally;
        if tally.while_filling == 0 {
            (tally.while_filling, tally.before_trial) = (tally.since_clear, tally.since_clear);
        }
        tally.codes_since_full += 1;
        if tally.codes_since_full.is_multiple_of(TRIAL_CODES) {
            let in_trial = tally.since_clear - std::mem::replace(&mut tally.before_trial, tally.since_clear);
            if tally.codes_since_full == MOST_TRIALS * TRIAL_CODES
                || 100 * in_trial * (CODES as u64) < WORTH_KEEPING_PERCENT * tally.while_filling * TRIAL_CODES
            {
                self.clear();
            }
        }
    }

    fn clear_code(&self) -> u16 {
        1 << self.ink_bits
    }

    fn clear(&mut self) {
        self.put(self.clear_code());
        self.codes.clear();
        self.codes.push(0);
        self.branches.clear();
        self.cover_new_places();
        (0..self.clear_code()).for_each(|ink| self.start_chain(ink.into(), ink));
        self.next_code = self.clear_code() + 2;
        (self.width, self.tally) = (self.ink_bits + 1, Tally::default());
    }

    #[inline(always)]
    fn put(&mut self, code: u16) {
        self.pending |= u64::from(code) << self.pending_bits;
        self.pending_bits += self.width;
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.pending_bits) = (self.pending >> 32, self.pending_bits - 32);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    /// Stretches of noise, of stripes and of long runs, so that dictionaries fill, stop fitting and are cleared.
    fn runs(inks: u8) -> impl Strategy<Value = Vec<Run>> {
        let run = move |longest| (0..inks, 1..=longest).prop_map(|(ink, length)| Run { ink, length });
        let stripes = (vec(run(9), 1..5), 1..2000usize).prop_map(|(runs, times)| runs.repeat(times));
        let stretch =
            prop_oneof![vec(run(2), 1..12_000), vec(run(60), 1..3000), vec(run(u16::MAX), 1..6), stripes];
        vec(stretch, 1..5).prop_map(|stretches| stretches.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn another_decoder_gets_the_same_pixels((inks, runs) in prop_oneof![2..=17u8, 18..=255u8].prop_flat_map(|inks| (Just(inks), runs(inks))), row in 1..500usize) {
            let mut lzw = Lzw::new(inks, runs[0].ink);
            runs.chunks(row).for_each(|runs| lzw.add_runs(runs));
            let bytes = lzw.finish();
            let decoded = weezl::decode::Decoder::new(weezl::BitOrder::Lsb, bytes[0]).decode(&bytes[1..]);
            let pixels = runs.iter().flat_map(|run| std::iter::repeat_n(run.ink, run.length.into()));
            prop_assert!(decoded.unwrap().into_iter().eq(pixels));
        }
    }
}

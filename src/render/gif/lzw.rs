//! GIF's LZW compression, fed by runs of one ink and costing nothing for their length.
//!
//! The dictionary is a trie. A path in it that repeats one ink is kept as a chain: an array of the codes along
//! it. A run then jumps to its place in a chain, where a usual encoder looks up each pixel.

const CODES: usize = 4096;
const WIDEST_CODE: u32 = 12;
/// How many codes of a full dictionary are judged together.
const TRIAL_CODES: u64 = 256;

#[derive(Clone, Copy)]
pub struct Run {
    pub ink: u8,
    pub length: u16,
}

/// A stretch of `Lzw::chained`, with room up to the next power of two.
#[derive(Clone, Copy, Default)]
struct Chain {
    start: u16,
    length: u16,
}

pub struct Lzw {
    ink_bits: u32,
    /// For a code and an ink that differs from its last, the code of both together, or 0.
    branches: Vec<u16>,
    /// By their first code.
    chains: Vec<Chain>,
    chained: Vec<u16>,
    /// The string matched so far: its last ink, the chain it ends in, and how far along.
    ink: u8,
    chain: u16,
    depth: usize,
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
    trial_codes: u64,
}

impl Lzw {
    pub fn new(inks: u8, first_ink: u8) -> Self {
        let ink_bits = inks.next_power_of_two().ilog2().max(2);
        let mut lzw = Self {
            ink_bits,
            branches: vec![0; CODES << ink_bits],
            chains: Vec::with_capacity(CODES),
            chained: Vec::with_capacity(4 * CODES),
            ink: first_ink,
            chain: first_ink.into(),
            depth: 0,
            width: ink_bits + 1,
            tally: Tally::default(),
            bytes: vec![ink_bits as u8],
            pending: 0,
            pending_bits: 0,
        };
        lzw.clear();
        lzw
    }

    pub fn add_runs(&mut self, runs: &[Run]) {
        runs.iter().for_each(|run| self.add(run.ink, run.length.into()));
    }

    #[inline(always)]
    fn add(&mut self, ink: u8, mut length: usize) {
        self.tally.since_clear += length as u64;
        if ink != self.ink {
            let code = self.matched();
            let branch = usize::from(code) << self.ink_bits | usize::from(ink);
            (self.ink, self.chain, self.depth) = (ink, self.branches[branch], 0);
            if self.chain == 0 {
                self.chain = ink.into();
                if let Some(new_code) = self.emit(code) {
                    self.branches[branch] = new_code;
                    self.start_chain(new_code);
                }
            }
        }
        loop {
            let chain = self.chains[usize::from(self.chain)];
            if self.depth + length <= chain.length.into() {
                self.depth += length;
                return;
            }
            length -= usize::from(chain.length) - self.depth;
            self.depth = chain.length.into();
            if let Some(new_code) = self.emit(self.matched()) {
                self.lengthen_chain(new_code);
            }
            (self.chain, self.depth) = (ink.into(), 0);
        }
    }

    /// The size of the smallest code, and then the codes.
    pub fn finish(mut self) -> Vec<u8> {
        self.emit(self.matched());
        self.put(self.clear_code() + 1);
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }

    #[inline(always)]
    fn matched(&self) -> u16 {
        self.chained[usize::from(self.chains[usize::from(self.chain)].start) + self.depth - 1]
    }

    #[inline(always)]
    fn start_chain(&mut self, code: u16) {
        self.chains.push(Chain { start: self.chained.len() as u16, length: 1 });
        self.chained.push(code);
    }

    #[inline(always)]
    fn lengthen_chain(&mut self, code: u16) {
        let chain = &mut self.chains[usize::from(self.chain)];
        let (start, length) = (usize::from(chain.start), usize::from(chain.length));
        if length.is_power_of_two() {
            chain.start = self.chained.len() as u16;
            self.chained.extend_from_within(start..start + length);
            self.chained.resize(self.chained.len() + length, 0);
        }
        self.chained[usize::from(chain.start) + length] = code;
        chain.length += 1;
        self.chains.push(Chain::default());
    }

    /// Writes a code, and returns the next free one unless the dictionary is full.
    #[inline(always)]
    fn emit(&mut self, code: u16) -> Option<u16> {
        self.put(code);
        let next = self.chains.len();
        if next == CODES {
            self.judge_full_dictionary();
            return None;
        }
        self.width += u32::from(next == 1 << self.width && self.width < WIDEST_CODE);
        Some(next as u16)
    }

    /// A full dictionary is kept until it does clearly worse than it did while it filled.
    fn judge_full_dictionary(&mut self) {
        let tally = &mut self.tally;
        if tally.while_filling == 0 {
            (tally.while_filling, tally.before_trial) = (tally.since_clear, tally.since_clear);
        }
        tally.trial_codes += 1;
        if tally.trial_codes == TRIAL_CODES {
            let in_trial = tally.since_clear - std::mem::replace(&mut tally.before_trial, tally.since_clear);
            tally.trial_codes = 0;
            if 10 * in_trial * (CODES as u64) < 7 * tally.while_filling * TRIAL_CODES {
                self.branches.fill(0);
                self.clear();
            }
        }
    }

    fn clear_code(&self) -> u16 {
        1 << self.ink_bits
    }

    fn clear(&mut self) {
        self.put(self.clear_code());
        self.chains.clear();
        self.chained.clear();
        (0..self.clear_code() + 2).for_each(|code| self.start_chain(code));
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

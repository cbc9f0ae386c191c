//! Candidate guesses stored by column, so that a secret is scored against 64 of them at once.
//!
//! The loops are plain ones over arrays of 64 bytes, which the compiler turns into vector code.

use arrayvec::ArrayVec;

use crate::games::bulls_cows::{Code, Size};

/// The guesses in a block.
pub(super) const LANES: usize = 64;

/// What a shared position mark adds to a reply's key, where a shared copy mark adds 1. The key
/// 16A + (A + B) is different for each reply and fits a byte.
const POSITION_WEIGHT: u8 = 16;

/// For each guess of a block, how many secrets give one reply.
pub(super) type Counts = [u16; LANES];

/// A byte for each guess of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Column([u8; LANES]);

/// Guesses in blocks. A block has a column for each mark (see [`Size::position_marks`]), which
/// holds the mark's weight for the guesses that have it and 0 for the rest.
pub(super) struct Columns<'a> {
    size: Size,
    guesses: &'a [Code],
    columns: Vec<Column>,
    /// The key of each reply that can occur, the winning one last.
    keys: Vec<u8>,
}

/// A set of secrets, as the marks of one secret after another.
pub(super) struct Marked(Vec<u8>);

impl<'a> Columns<'a> {
    pub fn new(size: Size, guesses: &'a [Code]) -> Self {
        let mut columns = vec![Column([0; LANES]); guesses.len().div_ceil(LANES) * size.marks()];
        for (block, guesses) in columns.chunks_mut(size.marks()).zip(guesses.chunks(LANES)) {
            for (lane, &guess) in guesses.iter().enumerate() {
                size.position_marks(guess).for_each(|mark| block[mark].0[lane] = POSITION_WEIGHT);
                size.copy_marks(guess).for_each(|mark| block[mark].0[lane] = 1);
            }
        }
        let keys = size.replies().map(|r| r.a() as u8 * POSITION_WEIGHT + r.shared() as u8);
        Self { size, guesses, columns, keys: keys.collect() }
    }

    pub fn blocks(&self) -> usize {
        self.guesses.len().div_ceil(LANES)
    }

    /// The guesses of a block, lane by lane. The last block may have idle lanes after them.
    pub fn guesses(&self, block: usize) -> &[Code] {
        &self.guesses[block * LANES..self.guesses.len().min((block + 1) * LANES)]
    }

    /// The number of replies that can occur.
    pub fn replies(&self) -> usize {
        self.keys.len()
    }

    pub fn mark(&self, secrets: &[Code]) -> Marked {
        let marks = |&secret| self.size.position_marks(secret).chain(self.size.copy_marks(secret));
        Marked(secrets.iter().flat_map(marks).map(|mark| mark as u8).collect())
    }

    /// Fills `counts`, a row for each of [`Size::replies`], with how a block splits `secrets`.
    pub fn split(&self, block: usize, secrets: &Marked, counts: &mut [Counts]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been seen to have AVX2.
            return unsafe { self.split_avx2(block, secrets, counts) };
        }
        self.split_portable(block, secrets, counts);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn split_avx2(&self, block: usize, secrets: &Marked, counts: &mut [Counts]) {
        self.split_portable(block, secrets, counts);
    }

    /// No sum here can overflow. They are written as wrapping so that a build with overflow
    /// checks is vectorised too.
    #[inline(always)]
    pub fn split_portable(&self, block: usize, secrets: &Marked, counts: &mut [Counts]) {
        /// As many secrets as a byte can count.
        const BATCH: usize = u8::MAX as usize;
        let columns = &self.columns[block * self.size.marks()..][..self.size.marks()];
        let marks_each = 2 * self.size.length();
        counts.fill([0; LANES]);
        for batch in secrets.0.chunks(BATCH * marks_each) {
            let mut replies = ArrayVec::<Column, BATCH>::new();
            for marks in batch.chunks(marks_each) {
                let mut keys = [0u8; LANES];
                for &mark in marks {
                    for (key, weight) in keys.iter_mut().zip(&columns[usize::from(mark)].0) {
                        *key = key.wrapping_add(*weight);
                    }
                }
                replies.push(Column(keys));
            }
            for (counts, &wanted) in counts.iter_mut().zip(&self.keys) {
                let mut hits = [0u8; LANES];
                for keys in &replies {
                    for (hits, &key) in hits.iter_mut().zip(&keys.0) {
                        *hits = hits.wrapping_add(u8::from(key == wanted));
                    }
                }
                for (count, &hits) in counts.iter_mut().zip(&hits) {
                    *count = count.wrapping_add(hits.into());
                }
            }
        }
    }
}

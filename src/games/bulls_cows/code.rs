//! Codes, and the replies that one code gives to another.

use std::fmt;

use serde::{Serialize, Serializer};

/// The longest code. Two symbols in one more position would make too many codes.
pub(super) const MAX_LENGTH: usize = 15;
/// The largest alphabet, which is written `0-9a-f`.
pub(super) const MAX_SYMBOLS: usize = 16;

/// A secret or a guess, shown and serialised as text such as `0123`. Codes of one length sort as
/// their texts do.
// Four bits a symbol, with the last symbol lowest, and the length in the top four bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code(u64);

impl Code {
    /// The code of no symbols, to be built on with [`Code::then`].
    pub(super) const EMPTY: Self = Self(0);

    /// This code with one more symbol at its end.
    #[inline]
    pub(super) fn then(self, symbol: u8) -> Self {
        debug_assert!(self.length() < MAX_LENGTH && usize::from(symbol) < MAX_SYMBOLS);
        Self((self.length() as u64 + 1) << 60 | self.0 << 4 | u64::from(symbol))
    }

    /// The number of positions.
    #[inline]
    pub fn length(self) -> usize {
        (self.0 >> 60) as usize
    }

    /// The symbols from left to right, each from 0 to 15.
    #[inline]
    pub fn symbols(self) -> impl Iterator<Item = u8> {
        (0..self.length()).rev().map(move |shift| (self.0 >> (4 * shift) & 15) as u8)
    }

    /// The reply that this guess gets from `secret`, a code of the same length. Swapping the two
    /// gives the same reply.
    #[inline]
    pub fn score(self, secret: Code) -> Reply {
        // For each symbol, four bits count the secret's copies that are not yet paired off.
        let mut unpaired: u64 = secret.symbols().map(|symbol| 1 << (4 * symbol)).sum();
        let (mut a, mut shared) = (0, 0);
        for (guessed, hidden) in self.symbols().zip(secret.symbols()) {
            let pairs = unpaired >> (4 * guessed) & 15 != 0;
            unpaired -= u64::from(pairs) << (4 * guessed);
            shared += u8::from(pairs);
            a += u8::from(guessed == hidden);
        }
        Reply { a, b: shared - a }
    }

    /// Whether this code could be the secret, given these clues.
    pub fn fits(self, clues: &[Clue]) -> bool {
        clues.iter().all(|clue| clue.guess.score(self) == clue.reply)
    }

    pub(super) fn has(self, symbol: u8) -> bool {
        self.symbols().any(|held| held == symbol)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:01$x}", self.0 << 4 >> 4, self.length()))
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The answer to a guess, shown and serialised as text such as `1A2B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reply {
    a: u8,
    b: u8,
}

impl Reply {
    pub(super) fn new(a: usize, b: usize) -> Self {
        debug_assert!(a + b <= MAX_LENGTH);
        Self { a: a as u8, b: b as u8 }
    }

    /// The bulls: symbols that are right and in the right position.
    #[inline]
    pub fn a(self) -> usize {
        self.a.into()
    }

    /// The cows: symbols that are right but in the wrong position.
    #[inline]
    pub fn b(self) -> usize {
        self.b.into()
    }

    /// The symbols that the two codes share, wherever they stand.
    #[inline]
    pub(super) fn shared(self) -> usize {
        self.a() + self.b()
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}A{}B", self.a, self.b))
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A guess and the reply that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Clue {
    guess: Code,
    reply: Reply,
}

impl Clue {
    /// The clue that `guess` got `reply`.
    #[inline]
    pub fn new(guess: Code, reply: Reply) -> Self {
        Self { guess, reply }
    }

    /// The code that was guessed.
    #[inline]
    pub fn guess(self) -> Code {
        self.guess
    }

    /// The reply that it got.
    #[inline]
    pub fn reply(self) -> Reply {
        self.reply
    }

    /// Whether the guess was the secret.
    #[inline]
    pub fn is_right(self) -> bool {
        self.reply.a() == self.guess.length()
    }
}

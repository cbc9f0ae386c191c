//! What a tree is charged for finding a secret on each guess. Every objective is one such price list.

pub(super) type Cost = u64;

/// The price of a guess past a cap. No lawful tree costs this much, and 65,535 times it fits.
pub(super) const FORBIDDEN: Cost = 1 << 40;

/// No lawful step from one price to the next is larger, so that 255 secrets' worth of several
/// steps fits 32 bits.
const LARGEST_STEP: Cost = 1 << 21;

/// Prices that never fall as the guesses go on.
#[derive(Clone, Debug)]
pub(super) struct Costs {
    /// For guess 0 (nothing), 1, 2 and so on.
    listed: Vec<Cost>,
    /// What each guess after the listed ones adds.
    slope: Cost,
    /// The last lawful guess.
    cap: usize,
}

impl Costs {
    /// The sum of the guesses.
    pub fn total() -> Self {
        Self { listed: vec![0], slope: 1, cap: usize::MAX }
    }

    /// Every lawful tree costs nothing.
    pub fn free() -> Self {
        Self { slope: 0, ..Self::total() }
    }

    /// At most `worst` guesses; then the fewest secrets that need so many; then the least total.
    pub fn fewest_at(worst: usize) -> Self {
        // One secret at the worst case outweighs any total, which is under 65,536 × 32.
        let listed = (0..worst as Cost).chain([LARGEST_STEP]).collect();
        Self { listed, slope: 0, cap: worst }
    }

    /// Two for each race lost and one for each drawn, against a tree that finds `opponent[k]`
    /// secrets on guess `k + 1`.
    pub fn race(opponent: &[u64]) -> Self {
        let price = |guess: usize| {
            2 * opponent[..guess].iter().sum::<u64>() + opponent.get(guess).unwrap_or(&0)
        };
        Self {
            listed: [0].into_iter().chain((0..=opponent.len()).map(price)).collect(),
            ..Self::free()
        }
    }

    pub fn within(self, cap: Option<usize>) -> Self {
        Self { cap: cap.map_or(self.cap, |cap| cap.min(self.cap)), ..self }
    }

    /// The price of finding a secret on this guess, counted from 1.
    #[inline]
    pub fn on(&self, guess: usize) -> Cost {
        let last = guess.min(self.listed.len() - 1);
        if guess > self.cap {
            FORBIDDEN
        } else {
            self.listed[last] + self.slope * (guess - last) as Cost
        }
    }

    /// If every guess adds the same, a set's best subtree does not depend on the guesses made
    /// before it. This is then what each of those adds for each secret.
    pub fn steady_slope(&self) -> Option<Cost> {
        (self.listed.len() == 1 && self.cap == usize::MAX).then_some(self.slope)
    }

    /// The size bound: the least that `secrets` can cost after `made` guesses, if no guess makes
    /// more than `branching` classes beside the winning one. At most 1, b, b², ... of them can be
    /// found on successive guesses.
    #[inline]
    pub fn size_bound(&self, secrets: usize, made: usize, branching: usize) -> Cost {
        let (mut left, mut room, mut guess, mut cost) = (secrets, 1, made, 0);
        while left > 0 {
            let found = left.min(room);
            guess += 1;
            cost += found as Cost * self.on(guess);
            (left, room) = (left - found, room * branching);
        }
        cost
    }
}

//! A guess tree in the form that bots look their moves up in.

use super::Branch;
use crate::games::bulls_cows::{Clue, Code};

/// A guess tree that finds every secret of one size.
///
/// Looking a move up costs little but cache misses, so the nodes are packed into one list of words,
/// each followed by the nodes below it. A node is a [`Head`] and then its links, which say where in
/// the list a reply leads. 0, being the root, stands for no link.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tree(Vec<u32>);

/// The start of a node.
struct Head {
    /// The guess, as [`Code::packed`].
    guess: u64,
    /// The slot of the first link. The others follow on.
    lowest: usize,
    links: usize,
}

impl Head {
    const WORDS: usize = 3;

    fn words(&self) -> [u32; Self::WORDS] {
        [self.guess as u32, (self.guess >> 32) as u32, (self.lowest << 16 | self.links) as u32]
    }

    #[inline]
    fn read(node: &[u32]) -> Self {
        let &[low, high, range] = node.first_chunk().expect("a node starts with a head");
        let guess = u64::from(high) << 32 | u64::from(low);
        Self { guess, lowest: range as usize >> 16, links: range as usize & 0xffff }
    }
}

impl Tree {
    pub(super) fn new(root: &Branch) -> Self {
        let mut tree = Self(Vec::new());
        tree.add(root);
        tree.0.shrink_to_fit();
        tree
    }

    /// Appends a branch and returns where it starts.
    fn add(&mut self, branch: &Branch) -> u32 {
        let slots = || branch.replies.iter().map(|(reply, _)| reply.slot());
        let lowest = slots().min().unwrap_or(0);
        let links = slots().max().map_or(0, |highest| highest + 1 - lowest);
        let start = self.0.len();
        self.0.extend(Head { guess: branch.guess.packed(), lowest, links }.words());
        self.0.resize(start + Head::WORDS + links, 0);
        for (reply, below) in &branch.replies {
            self.0[start + Head::WORDS + reply.slot() - lowest] = self.add(below);
        }
        start as u32
    }

    /// The guess to make after `clues`, or `None` if they leave the tree.
    #[inline]
    pub fn guess_after(&self, clues: &[Clue]) -> Option<Code> {
        let mut node = &self.0[..];
        for clue in clues {
            let head = Head::read(node);
            let link = clue.reply().slot().wrapping_sub(head.lowest);
            if clue.guess().packed() != head.guess || link >= head.links {
                return None;
            }
            match node[Head::WORDS + link] {
                0 => return None,
                start => node = &self.0[start as usize..],
            }
        }
        Some(Code::unpacked(Head::read(node).guess))
    }
}

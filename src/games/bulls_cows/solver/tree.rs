//! A whole strategy, written out: the guess to make after each run of replies.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::games::bulls_cows::{Clue, Code, Reply, Size};

/// A guess tree that finds every secret of one size, laid out flat for quick look-up.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Tree {
    /// The root first, and each node before those below it.
    nodes: Vec<Node>,
    /// The nodes' links, one run after another. 0, being the root, stands for no link.
    links: Vec<u32>,
}

/// A guess, with a run of `span` links: one for each reply whose [`slot`] is `lowest` or above.
#[derive(Debug, PartialEq, Eq)]
struct Node {
    guess: Code,
    first_link: u32,
    lowest: u8,
    span: u8,
}

/// Numbers the replies from 0 to 135, by the symbols shared and then by A.
#[inline]
fn slot(reply: Reply) -> usize {
    reply.shared() * (reply.shared() + 1) / 2 + reply.a()
}

/// A guess and what follows each reply to it, but for the winning reply.
struct Branch {
    guess: Code,
    replies: Vec<(Reply, Branch)>,
}

impl Branch {
    fn grow(
        clues: &[Clue],
        secrets: &[Code],
        choose: &(impl Fn(&[Clue], &[Code]) -> Code + Sync),
    ) -> Self {
        let guess = choose(clues, secrets);
        let mut classes: BTreeMap<Reply, Vec<Code>> = BTreeMap::new();
        for &secret in secrets.iter().filter(|&&secret| secret != guess) {
            classes.entry(guess.score(secret)).or_default().push(secret);
        }
        let replies = classes.into_par_iter().map(|(reply, class)| {
            assert!(class.len() < secrets.len(), "the guess {guess} tells nothing");
            (reply, Self::grow(&[clues, &[Clue::new(guess, reply)]].concat(), &class, choose))
        });
        Self { guess, replies: replies.collect() }
    }
}

impl Tree {
    /// Grows a tree on rayon. `choose` is given the clues so far and the secrets that fit them, in
    /// ascending order, and must name a guess that is one of those secrets or tells some apart.
    pub fn grow(size: Size, choose: impl Fn(&[Clue], &[Code]) -> Code + Sync) -> Self {
        let mut tree = Self { nodes: Vec::new(), links: Vec::new() };
        tree.add(&Branch::grow(&[], size.codes(), &choose));
        tree.nodes.shrink_to_fit();
        tree.links.shrink_to_fit();
        tree
    }

    /// Appends a branch and returns the index of its first node.
    fn add(&mut self, branch: &Branch) -> u32 {
        let slots = || branch.replies.iter().map(|&(reply, _)| slot(reply));
        let lowest = slots().min().unwrap_or(0);
        let span = slots().max().map_or(0, |highest| highest + 1 - lowest);
        let (index, first_link) = (self.nodes.len(), self.links.len());
        self.nodes.push(Node {
            guess: branch.guess,
            first_link: first_link as u32,
            lowest: lowest as u8,
            span: span as u8,
        });
        self.links.resize(first_link + span, 0);
        for (reply, below) in &branch.replies {
            self.links[first_link + slot(*reply) - lowest] = self.add(below);
        }
        index as u32
    }

    /// The guess to make after `clues`, or `None` if they leave the tree.
    #[inline]
    pub fn guess_after(&self, clues: &[Clue]) -> Option<Code> {
        let mut node = &self.nodes[0];
        for clue in clues {
            let offset = slot(clue.reply()).wrapping_sub(node.lowest.into());
            if clue.guess() != node.guess || offset >= node.span.into() {
                return None;
            }
            match self.links[node.first_link as usize + offset] {
                0 => return None,
                next => node = &self.nodes[next as usize],
            }
        }
        Some(node.guess)
    }
}

//! Guess trees: grown by one-step strategies, or proved optimal by exact search.
//!
//! `docs/solver.md` describes the search. From the top down: [`goal`] turns an objective into
//! [`costs`], [`improve`] drives the [`search`], and that rests on [`bounds`], [`symmetry`], the
//! [`table`] and the [`scan`].

mod bounds;
mod branch;
mod check;
mod costs;
mod file;
mod goal;
mod guesses;
mod improve;
mod scan;
mod search;
mod secrets;
mod solution;
mod strategy;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod vector;

pub use goal::{Objective, Solver};
pub use solution::Solution;

pub(crate) use file::{Node, TreeFile};
pub(crate) use goal::DEFAULT_MEMORY;
pub(crate) use strategy::Strategy;
pub(crate) use tree::Tree;

use branch::Branch;

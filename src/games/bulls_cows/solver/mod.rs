//! Guess trees, and the strategies that grow them.

mod columns;
mod strategy;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use strategy::Strategy;
pub(crate) use tree::Tree;

//! The lists of guesses that symmetry leaves, kept for the many sets that share one.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use super::scan::Columns;
use super::symmetry::Filter;
use crate::games::bulls_cows::{Code, Size};

pub(super) struct GuessLists {
    size: Size,
    /// When the lists take more bytes than this, all are dropped.
    room: usize,
    kept: RwLock<(HashMap<Filter, Arc<Columns>>, usize)>,
}

impl GuessLists {
    pub fn new(size: Size, room: usize) -> Self {
        Self { size, room, kept: RwLock::default() }
    }

    /// The codes of the game that `filter` keeps.
    pub fn all(&self, filter: Filter) -> Arc<Columns> {
        if let Some(list) = self.kept.read().unwrap_or_else(PoisonError::into_inner).0.get(&filter)
        {
            return list.clone();
        }
        let list = self.among(self.size.codes().iter().copied(), &filter);
        let (lists, bytes) = &mut *self.kept.write().unwrap_or_else(PoisonError::into_inner);
        if *bytes > self.room {
            (*lists, *bytes) = Default::default();
        }
        *bytes += list.bytes() + filter.bytes();
        lists.insert(filter, list.clone());
        list
    }

    /// Those of `codes` that `filter` keeps.
    pub fn among(&self, codes: impl Iterator<Item = Code>, filter: &Filter) -> Arc<Columns> {
        Arc::new(Columns::new(
            self.size,
            &codes.filter(|&code| filter.keeps(code)).collect::<Vec<_>>(),
        ))
    }
}

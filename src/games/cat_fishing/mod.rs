//! cat_fishing

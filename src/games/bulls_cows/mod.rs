//! bulls_cows

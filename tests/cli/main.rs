//! Tests of the real binary. They share one test program, so that it is linked once.

mod bad_input;
#[cfg(unix)]
mod botzone;
mod compare;
mod continuing;
mod damage;
mod explaining;
mod findings;
mod hands;
mod judge;
mod languages;
mod layers;
mod less_luck;
mod official;
mod play;
mod playouts;
mod programs;
mod questions;
mod ratings;
mod release;
mod released_names;
mod replay;
mod report;
mod run;
mod rust_bots;
mod shards;
#[cfg(unix)]
mod shell_bots;
#[cfg(unix)]
mod signals;
mod solve;
#[cfg(unix)]
mod stray_answers;
mod support;
mod sweep;
mod table_rules;
mod tune;
mod wording;
mod workbook;

//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};

static ASKED: AtomicBool = AtomicBool::new(false);

/// From now on the first signal only sets the flag, so that finished work can be saved. A second
/// one ends the process.
pub(super) fn catch() -> &'static AtomicBool {
    // This fails only if the program that embeds us has a handler of its own, which then stays.
    _ = ctrlc::set_handler(|| {
        if ASKED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    &ASKED
}

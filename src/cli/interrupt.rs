//! Ctrl-C and SIGTERM.

use std::sync::atomic::{AtomicBool, Ordering};

static CATCHING: AtomicBool = AtomicBool::new(false);
static ASKED: AtomicBool = AtomicBool::new(false);

/// Makes a signal end the process together with its bots.
pub(super) fn install() {
    // This fails only if the program that embeds us has a handler of its own, which then stays.
    _ = ctrlc::set_handler(|| {
        if !CATCHING.load(Ordering::Relaxed) || ASKED.swap(true, Ordering::Relaxed) {
            crate::bots::kill_all();
            std::process::exit(130);
        }
    });
}

/// From now on the first signal only sets the flag, so that finished work can be saved.
pub(super) fn catch() -> &'static AtomicBool {
    CATCHING.store(true, Ordering::Relaxed);
    &ASKED
}

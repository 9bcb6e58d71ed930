//! Ctrl-C, a request to terminate and a closed terminal each stop the program in order.

use std::sync::{Mutex, PoisonError};

use runtime::{Directory, Shutdown};

const INTERRUPTED: i32 = 130;

/// A signal handler is for life, but programs come and go from the start screen.
static PROGRAM: Mutex<Option<Directory>> = Mutex::new(None);

/// While this lives, no signal cuts a stop short. With no program, a signal just ends the process.
pub(crate) struct StopOnSignal(());

impl StopOnSignal {
    pub(crate) fn new(directory: &Directory) -> Self {
        *program() = Some(directory.clone());
        // This fails only when the same handler has been set before.
        ctrlc::set_handler(|| match &*program() {
            Some(directory) => directory.shut_down(Shutdown::Asked),
            None => std::process::exit(INTERRUPTED),
        })
        .ok();
        Self(())
    }
}

impl Drop for StopOnSignal {
    fn drop(&mut self) {
        *program() = None;
    }
}

fn program() -> std::sync::MutexGuard<'static, Option<Directory>> {
    PROGRAM.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Under `nohup`, keeps SIGHUP from the handler. Call it before any thread starts, since threads
/// inherit what is blocked.
pub(crate) fn block_sighup_if_ignored() {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        // Safe Rust cannot ask whether a signal is ignored, but a child inherits that and can try.
        let child = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
        if child.is_ok_and(|child| child.status.success()) {
            SigSet::from(Signal::SIGHUP).thread_block().ok();
        }
    }
}

//! Keeps what graphics drivers print as they start off the terminal.
//!
//! They write straight to standard error, and of things that are no fault: Mesa looks for Wayland
//! even when drawing offscreen, and complains wherever `XDG_RUNTIME_DIR` is not set.

/// Runs `start`, and logs what it prints to standard error.
#[cfg(target_os = "linux")]
pub(crate) fn logged<T>(start: impl FnOnce() -> T) -> T {
    use std::{
        fs::File,
        io::{self, BufRead, BufReader, Seek, StderrLock},
        os::fd::{AsFd, OwnedFd},
    };

    use nix::{sys::memfd, unistd::dup2_stderr};

    /// The lock makes our other threads wait with what they have to print.
    struct Redirection {
        terminal: OwnedFd,
        _lock: StderrLock<'static>,
    }

    impl Drop for Redirection {
        fn drop(&mut self) {
            dup2_stderr(&self.terminal).ok();
        }
    }

    let redirect = || -> io::Result<_> {
        let lock = io::stderr().lock();
        let terminal = lock.as_fd().try_clone_to_owned()?;
        let printed = memfd::memfd_create("driver output", memfd::MFdFlags::MFD_CLOEXEC)?;
        dup2_stderr(&printed)?;
        Ok((Redirection { terminal, _lock: lock }, File::from(printed)))
    };
    let Ok((redirection, mut printed)) = redirect() else { return start() };
    let started = start();
    drop(redirection);
    printed.rewind().ok();
    for line in BufReader::new(printed).lines().map_while(Result::ok) {
        tracing::info!("the graphics driver says: {line}");
    }
    started
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn logged<T>(start: impl FnOnce() -> T) -> T {
    start()
}

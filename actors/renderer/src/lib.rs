//! The main-thread actor: window, input and panels.

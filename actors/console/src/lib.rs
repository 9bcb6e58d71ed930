//! The actor behind commands, scripts and the control socket.

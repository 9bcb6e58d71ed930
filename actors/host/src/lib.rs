//! The actor that serves a world over the Asheron's Call protocol.

//! The Asheron's Call network protocol, for both ends, without I/O.

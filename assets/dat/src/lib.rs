//! Reads and writes Asheron's Call DAT files.

//! The actor that keeps the host's SQLite file.

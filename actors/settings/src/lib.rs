//! The actor that watches the config file.

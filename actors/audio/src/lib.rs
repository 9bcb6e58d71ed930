//! The actor that mixes positional and interface sounds.

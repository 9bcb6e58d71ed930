//! The actor that runs the gate network.

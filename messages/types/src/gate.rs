//! The words of the gate network.

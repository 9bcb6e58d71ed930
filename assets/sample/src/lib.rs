//! The world compiler and the sample world's source.

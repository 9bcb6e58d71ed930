//! Draws waygate's world with wgpu.

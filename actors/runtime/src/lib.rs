//! Bounded ports, supervision and simulation for waygate's actors.

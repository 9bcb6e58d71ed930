//! What waygate's actors say to each other.

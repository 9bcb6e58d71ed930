//! Crashing every actor, and playing on.

//! Landblocks, cells, scenery and collision.

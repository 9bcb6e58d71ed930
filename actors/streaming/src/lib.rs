//! The actor that decides which landblocks are resident.
